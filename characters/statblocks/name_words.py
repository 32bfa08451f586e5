"""Which words of one line are a name, and how sure that is."""

import re
from dataclasses import dataclass

from characters.limits import MAX_NAME
from characters.statblocks.counts import LIST_NUMBER
from characters.statblocks.gear import ARMED
from characters.statblocks.markup import BOLD, BULLET, HEADING

MAX_NAME_WORDS = 9
EDGE = f" :,;|=([–—-{BOLD}{BULLET}{HEADING}"
FIELD = re.compile(r"(?:name|nome|nom) ?: ?", re.IGNORECASE)
NO_NAME = re.compile(
    r"(?:(?:cairn |base |game )?(?:stats?|stat ?(?:block|line))|statisti(?:cs|che|ques)|attributes"
    r"|profil[eo]?|scores|punteggi|caratteristiche|caract[eé]ristiques|each|cairn)?",
    re.IGNORECASE,
)
LINK_WORDS = (
    "of|the|and|in|from|with|di|del|dell[aeo]|dei|degli|da|dal|dai|dall[ae]|e|il|lo|la|le|les|de|du"
    "|des|et|au|aux|à"
)
UNFINISHED = re.compile(rf"(?:\b(?:{LINK_WORDS}|The|Il|Lo|L[ae]|Les)|\w[-'’])$")
_SENTENCE = re.compile(
    r"\b(?:has|have|is|are|as|gains?|regains?|loses?|takes?|heals?|restores?|to|each|ha|hanno|ont)$"
    r"|[a-z]{4}[.!?] [A-Z]\w* [a-z]"
)
_SENTENCE_WORD = re.compile(
    r"\b(?:you|they|it|is|are|ha(?:s|ve)|can|should|will|use|treat|these|there|following|stats"
    r"|appears?|è|sono|ha|usa|può|est|sont|peut|utilise[rz]?)\b|[.!?] ",
    re.IGNORECASE,
)
_ARTICLE = re.compile(
    r"(?<!\bwith)(?<!\bin)(?<!\bof)(?<!\bcon)(?<!\bdi) (?:an?|un[oae]?) (?=[a-z])"
)
_THING = re.compile(r".*(?:\b(?:an?|the|un[oae]?|il|les?|la) |(?<= )(?=[0-9]+ |[0-9]*d[0-9]+ ))")
_SUBJECT = re.compile(
    r"(?:The|An?|Il|Lo|L[ae]|Les|Un[oae]?) ((?:\S+ ){1,4}?)(?:is|are|è|sono|est|sont) "
)
BOLD_WORDS = re.compile(rf"((?:[0-9d+]+ )?){BOLD}([^{BOLD}]{{1,80}}){BOLD}")
_NUMBER_CELL = re.compile(r"^[0-9–-]+ ?\| ?(?=[^\W\d_])")
_HOW_MANY = re.compile(r"[0-9][0-9d+–-]*(?: ?[x×])?|d[0-9][0-9+-]*|[x×] ?[0-9]+")
_COUNTED = re.compile(r"[0-9]+ ?[x×] ")
_DIVIDER = re.compile(r": | [–—-]{1,2} |—|\|")


@dataclass(slots=True)
class Name:
    text: str
    # Where the block begins.
    start: int
    # Set apart by a heading, bold or a colon, and not just some words before a number.
    marked: bool = False
    sure: bool = True
    # Picked out of a sentence or debris, which is no sign that this is a stat block at all.
    loose: bool = False
    level: int = 0
    # What stands between it and the scores: on their line, and on lines above.
    lead: str = ""
    above: str = ""
    # How a name with no heading or bold is set out, and the name that this block has instead if
    # the next one under the same heading is set out so too.
    style: str = ""
    rival: "Name | None" = None


def stripped(text: str) -> str:
    text = " ".join(text.replace(BOLD, "").split()).lstrip(EDGE.replace("([", "")).rstrip(EDGE)
    return text.strip('"').rstrip(EDGE) if text.count('"') == 1 else text


def name_in(prefix: str, begin: int) -> Name:
    before, _mark, after = prefix.partition(BOLD)
    bold, _mark, rest = after.partition(BOLD)
    if stripped(bold) and not FIELD.fullmatch(bold):
        return _in_bold(prefix, begin, stripped(before), stripped(bold), rest)
    text = _NUMBER_CELL.sub("", unlabelled(stripped(prefix)))
    marked = prefix.rstrip(f" {BOLD}").endswith(tuple(":–—-|(")) or HEADING in prefix
    listed = LIST_NUMBER.match(text)
    divider = _DIVIDER.search(text, listed.end() if listed else 0)
    if divider and (divider[0] in (": ", "|") or not marked or not is_name(text)):
        head, lead = stripped(text[: divider.start()]), stripped(text[divider.end() :])
        if is_name(head) or _is_long_name(head, marked=False):
            if _leads_elsewhere(lead, prefix):
                return _guessed(lead, begin, text)
            return Name(head, begin, marked=not _SENTENCE.search(lead), lead=lead)
    worded = small_words(text) > 1 and (_ARTICLE.search(text) or _SENTENCE_WORD.search(text))
    if not worded and (is_name(text) or _is_long_name(text, marked=marked)):
        return Name(text.removesuffix(".") if text.count(".") == 1 else text, begin, marked)
    return _guessed(text, begin, text)


def _in_bold(prefix: str, begin: int, before: str, bold: str, rest: str) -> Name:
    """The first words in bold, unless others stand right before the scores."""
    *_others, last = BOLD_WORDS.finditer(prefix) if rest.count(BOLD) > 1 else [None]
    if last and last.start() > len(before) + 2 and not stripped(prefix[last.end() :]):
        text, above = stripped(last[2]), stripped(prefix[: last.start()])
        if not NO_NAME.fullmatch(text) and small_words(stripped(rest)):
            return Name(last[1] + text, begin, marked=True, above=above)
    lead = stripped(rest)
    if _HOW_MANY.fullmatch(number := before.rpartition(" ")[2]) and "|" not in prefix:
        bold, before = f"{number} {bold}", before.removesuffix(number).strip()
    elif _HOW_MANY.fullmatch(before):
        bold, before = (bold if "|" in prefix else f"{before} {bold}"), ""
    elif _HOW_MANY.fullmatch(number := lead.strip("()[]")):
        bold, lead = f"{bold} ({number})", ""
    if not before and ":" in prefix and _leads_elsewhere(lead, prefix):
        return _guessed(lead, begin, f"{bold}: {lead}")
    return Name(bold, begin, marked=True, lead=lead, above=before)


def _leads_elsewhere(lead: str, prefix: str) -> bool:
    """Whether the scores are in a bracket after other words, as in `Crate: it hides a rat (`."""
    bracketed = prefix.rstrip(f" {BOLD}").endswith("(")
    return bracketed and lead.count(" ") > 1 and not ARMED.search(lead)


def _guessed(sentence: str, begin: int, whole: str) -> Name:
    return Name(_guess(sentence), begin, sure=False, loose=True, above=whole)


def _guess(sentence: str) -> str:
    """The subject of `The rat is tame`, or the last thing that a sentence names."""
    if subject := _SUBJECT.match(sentence.rpartition(". ")[2]):
        return subject[1].strip()
    thing = _THING.match(sentence)
    words = sentence[thing.end() if thing else 0 :].split()
    return " ".join(words if thing and len(words) <= 5 else words[-3:])


def unlabelled(text: str) -> str:
    field = FIELD.match(text)
    return text[field.end() :] if field else text


def is_name(text: str) -> bool:
    if not 0 < len(text.split()) <= MAX_NAME_WORDS or _SENTENCE.search(text):
        return False
    return small_words(text) < 4


def _is_long_name(text: str, *, marked: bool) -> bool:
    """After a count or before a colon, even many words are a name unless they make a sentence."""
    if len(text) > 2 * MAX_NAME:
        return False
    worded = _SENTENCE.search(text) or _SENTENCE_WORD.search(text)
    return bool(_COUNTED.match(text)) or (marked and not worded)


def small_words(text: str) -> int:
    """How many words have no capital, and do not just link others as "of" does."""
    words = text.partition("(")[0].split()
    return sum(1 for word in words if word.islower() and not UNFINISHED.search(word))
