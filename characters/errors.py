"""Words an error from the rules or a reader in the current language."""

from django.utils.translation import gettext

from characters.untranslated import UntranslatedError


def explain(error: UntranslatedError) -> str:
    return gettext(error.message) % error.values
