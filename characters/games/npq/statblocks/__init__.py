"""NPQ stat blocks as text. The game prints none, so the form is Fray's own."""

from characters.games.npq.statblocks import glossary, sheet, writing
from characters.statblocks.dialect import Dialect
from characters.untranslated import gettext_noop

DIALECT = Dialect(
    rules="npq",
    labels=glossary.LABELS,
    flags=glossary.FLAGS,
    sections=glossary.SECTIONS,
    everyday=glossary.EVERYDAY,
    anchor="endurance",
    no_anchor=gettext_noop("no Endurance found"),
    weapons="weapons",
    example=gettext_noop("Toll Keeper: Endurance 3, Threshold 7, Pool 4, pike (d8, Polearms)"),
    build=sheet.build,
    write=writing.lines,
    cells=writing.cells,
    summary=dict,
)
