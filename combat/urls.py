from importlib import import_module

from characters.games import NAMES
from combat.views import battlefield, encounters, foes, odds, recaps, settings, table, transfer

_modules = [table, foes, settings, encounters, recaps, transfer, battlefield, odds]
_modules += [import_module(f"combat.games.{name}.urls") for name in NAMES]

urlpatterns = [pattern for module in _modules for pattern in module.urlpatterns]
