"""The names of the rules' terms, in the reader's language."""

from django.utils.translation import gettext_lazy as _

ATTRIBUTE_NAMES = {
    "strength": _("Strength"),
    "agility": _("Agility"),
    "endurance": _("Endurance"),
    "presence": _("Presence"),
    "will": _("Will"),
    "intelligence": _("Intelligence"),
    "intuition": _("Intuition"),
}
STAKE_NAMES = {"constraint": _("Constraint"), "risk": _("Risk"), "opportunity": _("Opportunity")}
TERMS = {
    **ATTRIBUTE_NAMES,
    **STAKE_NAMES,
    "unhurt": _("unhurt"),
    "hurt": _("hurt"),
    "down": _("out of action"),
    "parry": _("Parry"),
    "dodge": _("Dodge"),
    "run": _("Run"),
    "prone": _("Drop prone"),
    "weave": _("Weave"),
    "armour": _("Armour"),
    "threshold": _("Threshold"),
    "pool": _("Pool"),
    "wounds": _("Wounds"),
    "effort": _("Effort"),
    "initiative": _("Initiative"),
    "cover": _("Cover"),
    "holding": _("Holding"),
    "acted": _("Has had this round's turn"),
    "reflex_used": _("Reflex parry used"),
    "full_parry": _("Full parry"),
    "concentration": _("Concentration"),
}
