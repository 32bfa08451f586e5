"""The page that makes characters of bestiary entries."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.access import Visitor, table_path
from characters.errors import explain
from characters.forms.bestiary import PromotionForm
from characters.models import Role
from characters.services import promotion
from characters.services.sheets import MAX_CHARACTERS
from characters.statblocks import stat_line
from characters.views.actions import done, form_page, once, refusals


@form_page
def promote(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    # One more than a campaign holds is enough for the refusal.
    keys = [key for key in request.GET.getlist("block") if key.isalnum()][: MAX_CHARACTERS + 1]
    blocks = promotion.entries(campaign, keys)
    characters = [promotion.character_of(block, campaign.rules) for block in blocks]
    form = PromotionForm(request.POST if request.method == "POST" else None, characters)

    def write() -> list[tuple[str, str]]:
        made = promotion.promote(campaign, keys, visitor.name, **form.cleaned_data)
        return [(block.key, block.name) for block in made]

    if keys and form.is_valid():
        with refusals(form):
            return _welcome(request, visitor, once(request, campaign, write))
    shown = [
        (each, stat_line(campaign.rules, each.record), [explain(w) for w in each.warnings])
        for each in characters
    ]
    return render(request, "bestiary/promote.html", {"form": form, "shown": shown})


def _welcome(request: HttpRequest, visitor: Visitor, made: list[tuple[str, str]]) -> HttpResponse:
    if len(made) == 1:
        [(key, name)] = made
        text = _("%(name)s is ready for a player to take.") % {"name": name}
        return done(request, text, visitor.route("sheet", key))
    text = ngettext(
        "%(count)s character is ready for a player to take.",
        "%(count)s characters are ready for players to take.",
        len(made),
    )
    return done(request, text % {"count": len(made)}, visitor.route("party"))


urlpatterns = [table_path("bestiary/character/", promote, "make_character", Role.GM)]
