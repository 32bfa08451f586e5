"""Numbers in a name: how many there are, or only its place in a list."""

import re
from dataclasses import dataclass, replace

from characters.limits import MAX_NAME
from characters.statblocks.dialect import excerpt
from characters.statblocks.reading import MAX_COUNT, Remark
from characters.statblocks.scores import score
from characters.statblocks.words import fold
from characters.untranslated import gettext_noop

_SPELLED = {
    word: number
    for words in (
        "two three four five six seven eight nine ten",
        "due tre quattro cinque sei sette otto nove dieci",
        "deux trois quatre cinq six sept huit neuf dix",
    )
    for number, word in enumerate(words.split(), 2)
} | {"a pair of": 2, "a couple of": 2, "a trio of": 3, "a dozen": 12, "twelve": 12, "twenty": 20}
_COUNT = (
    r"(?P<count>[0-9]{0,2}[dD][0-9]{1,3}(?: ?[+-] ?[0-9]{1,2})?"
    r"|[0-9]{1,3}[-–][0-9]{1,3}|[0-9]{1,9})"
)
_IN_ALL = r"(?:total|in total|in all|of them|appear(?:ing)?|in tutto|totali|en tout|au total)"
LIST_NUMBER = re.compile(
    r"(?:(?:[A-Z]?[0-9]{1,3}(?:\.[0-9]{1,2})?[a-z]?|[IVX]{2,4})(?:[.):]| [-–—]| ?\|) "
    r"|[a-zA-Z]\) |[0-9]{1,3}[.)](?=[A-ZÀ-Þ])|#[0-9]{1,3}:? |0[0-9]{1,2} |[0-9]\.[0-9]{1,2} )"
    r"(?=.*[^\W\d_])"
)
_MARKED = tuple(
    re.compile(form)
    for form in (
        rf"{_COUNT} ?(?:[xX] |× ?|x(?=[A-Z]))(?P<name>.+)",
        rf"[(\[]?[xX×] ?{_COUNT}[)\]]? (?P<name>.+)",
        rf"[(\[]{_COUNT} ?[xX×]?[)\]] (?P<name>.+)",
        rf"(?P<name>.+?)(?:(?:,| [-–—])? x| X(?=[0-9])| ?×) ?{_COUNT}(?P<rest> \(.*\))?",
        rf"(?P<name>.+?),? {_COUNT}[x×]",
        rf"(?P<name>.+?) ?[(\[](?:[xX×] ?)?{_COUNT}(?: ?[xX×]| {_IN_ALL})?[)\]](?P<rest>,? .+)?",
    )
)
_BARE = re.compile(rf"(?:{_COUNT}|(?P<word>(?i:{'|'.join(_SPELLED)}))) (?P<name>[^\W\d_].*)")
# The number measures the next word: `7 Headed Newt`, `9 Foot Usher`.
_MEASURED = re.compile(
    r"(?:(?:head|arm|legg|ey|tail|finger|horn|fac|toe|hand|wing)ed|foot|feet|ft|inch|years?|tons?"
    r"|o['’]clock)\b",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"(?:[^su]s|men|folk|dead|ren|ice|eese|people|[ae]ux|i)\b|^\w+e\b")


@dataclass(frozen=True, slots=True)
class Counted:
    name: str
    count: int = 1
    warnings: tuple[Remark, ...] = ()


def counted(written: str, limit: int = MAX_COUNT) -> Counted:
    """`3 Ushers`, `3 x Usher` and `Usher (3)` are three, and `3) Usher` is one. Raises Remark."""
    if len(written) > 3 * MAX_NAME:
        return Counted(written)
    listed = LIST_NUMBER.match(written)
    name = written[listed.end() :] if listed else written
    if found := next(filter(None, (form.fullmatch(name) for form in _MARKED)), None):
        return _many(found["name"] + (found.groupdict().get("rest") or ""), found["count"], limit)
    bare = _BARE.fullmatch(name)
    if not bare or _MEASURED.match(bare["name"]):
        return Counted(name)
    number = bare["count"] or str(_SPELLED.get(fold(bare["word"]), 1))
    plural = _PLURAL.search(bare["name"].lower())
    if (bare["word"] and not plural) or (number.isdigit() and len(number) > 3):
        return Counted(name)
    many = _many(bare["name"], number, limit)
    if many.warnings or many.count == 1 or (plural and bare["count"]):
        return many
    message = gettext_noop("“%(text)s” was read as %(number)s × “%(name)s”.")
    doubt = Remark(message, text=excerpt(name), number=many.count, name=excerpt(many.name))
    return replace(many, warnings=(doubt,))


def _many(name: str, number: str, limit: int) -> Counted:
    warnings: list[Remark] = []
    count = score(number, name, warnings).now
    if not 1 <= count <= limit and number.isdigit():
        raise Remark(gettext_noop("a count runs from 1 to %(limit)s"), limit=limit)
    return Counted(name, min(max(count, 1), limit), tuple(warnings))
