"""The random tables that every side-based campaign starts with."""

from combat.registry import StockOracle
from combat.rules.commands import gettext_noop

ORACLES = (
    StockOracle(
        "000000000001",
        gettext_noop("Reaction roll"),
        "2d6",
        (
            ("2", gettext_noop("Hostile.")),
            ("3-5", gettext_noop("Wary.")),
            ("6-8", gettext_noop("Curious.")),
            ("9-11", gettext_noop("Kind.")),
            ("12", gettext_noop("Helpful.")),
        ),
    ),
    StockOracle(
        "000000000002",
        gettext_noop("Die of fate"),
        "d6",
        (
            ("1-3", gettext_noop("Goes against the party.")),
            ("4-6", gettext_noop("Favours the party.")),
        ),
    ),
)
