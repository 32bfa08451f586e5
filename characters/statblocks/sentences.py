"""Scores inside a sentence: a creature, a rule that mentions scores, or too close to call."""

import re
from enum import Enum, auto

from characters.statblocks.dialect import Dialect
from characters.statblocks.gear import SIGHT
from characters.statblocks.markup import BOLD, BULLET, HEADING, Page
from characters.statblocks.name_words import Name
from characters.statblocks.scores import Run

_HAS = r"has|have|had|ha|hanno|ont|poss[eè]de(?:nt)?|possiede"
_LINKS = r"with|is|are|and|or|only|just|about|con|avec|e|et|a|sono|è|est|sont|solo|seulement"
_CHANGES = (
    r"to|at|as|of|than|by|for|from|below|above|exactly|another|additional|extra|them|it|him|her"
    r"|(?:re)?gains?|loses?|takes?|heals?|restores?|recovers?|grants?|gets?|adds?|costs?|drains?"
    r"|di|da|come|perde|recupera|ottiene|à|de|comme|perd|gagne|r[ée]cup[èe]re"
)
_LAST_WORD = re.compile(rf"(?<![\w'’-])(?:(?P<has>{_HAS})|{_LINKS}|(?P<change>{_CHANGES})) ?$")
_RULE = re.compile(
    r"\b(?:roll|give|treat|assign|choose|starts?|begins?|you|your|each|every|any|anyone|all|most"
    r"|if|when|should|must|typical(?:ly)?|usually|average|default|pcs?|npcs?|characters?|players?"
    r"|creatures?|monsters?|hirelings?|investigators?|targets?|victims?"
    r"|tira(?:te)?|assegna(?:te)?|scegli|ogni|ciascun[oa]?|tutti|se|quando|pg|png|personaggi?o?"
    r"|creatur[ae]|lance[zr]|tirez|donnez|attribuez|choisissez|vous|votre|chaque|tous|si|quand"
    r"|pjs?|pnjs?|personnages?|cr[ée]atures?)\b"
)
_EXAMPLE = re.compile(
    r"\b(?:example[,:]|e\.g\.|for (?:example|instance)|(?:ad|per) esempio|par exemple)",
    re.IGNORECASE,
)
_EXAMPLE_TITLE = re.compile(
    r"(?:combat )?example(?: of (?:play|combat))?|esempio(?: di \w+)?|exemple(?: de \w+)?",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r".*(?:\w\w\w[.!?] |[:|] ?| [–—-] )", re.DOTALL)
_SUBJECT = re.compile(
    rf"(?:(?:The|Il|Lo|La|Le|Les|I|Gli) |L['’])?(?P<name>.{{0,60}}?) ?"
    rf"(?:each |both |all )?\b(?:(?i:{_HAS})|a)(?: only| just| solo)? ?"
)
_PRONOUN = re.compile(r"(?:it|he|she|they|each|both|ess[oaie]|ils?|elles?)?", re.IGNORECASE)


class Verdict(Enum):
    # Not in a sentence, so the usual tests decide.
    APART = auto()
    CREATURE = auto()
    # A creature, whose name is in the heading above.
    TITLED = auto()
    LISTED = auto()
    PROSE = auto()


def judge(page: Page, run: Run, name: Name, dialect: Dialect, *, armed: bool) -> Verdict:
    """What these scores are. A creature that is its sentence's subject gets that as its `name`."""
    before = _before(page, run, name)
    clause = _CLAUSE.match(before)
    marked = before[clause.end() if clause else 0 :].lstrip()
    words = marked.replace(BOLD, "")
    anchored = dialect.anchor in run.scores and dialect.anchor not in run.rolled
    full = anchored and len(run.scores) >= 3
    under = page.lines[page.index(run.start)].under
    title = "" if under is None else page.lines[under].text[:SIGHT].strip(HEADING + BOLD)
    if (_EXAMPLE.search(before) or _EXAMPLE_TITLE.fullmatch(title)) and not (full and armed):
        return Verdict.LISTED if full else Verdict.PROSE
    if not words.rstrip()[-1:].isalpha():
        return Verdict.APART
    lowered = words[0].lower() + words[1:]
    last = _LAST_WORD.search(lowered) if len(words.strip()) > 1 else None
    lone = len(run.scores) == 1 and not armed and words.count(" ") > 2 and not words.istitle()
    rule = (last or lone or not (name.sure and not name.lead)) and _RULE.search(lowered.lower())
    if not last and not rule:
        return Verdict.APART
    subject = _SUBJECT.fullmatch(words)
    who = subject["name"] if subject else ""
    stated = anchored and (armed or len(run.scores) > 1)
    labelled = name.marked and bool(clause)
    if rule or (last and last["change"]):
        if not anchored or len(run.scores) + armed < 3:
            return Verdict.PROSE
        if not armed and not (labelled and len(run.scores) > 3):
            return Verdict.LISTED
        name.sure = False
        return Verdict.CREATURE if labelled else Verdict.TITLED
    if subject and _PRONOUN.fullmatch(who) and not labelled:
        return Verdict.TITLED if anchored else Verdict.PROSE
    proper = who[:1].isupper() and who.split()[-1][0].isupper() and not _PRONOUN.fullmatch(who)
    if subject and not labelled and (full or (stated and (proper or BOLD in marked))):
        name.text, name.sure, name.lead = who, f"{BOLD}{who}{BOLD}" in marked, ""
        name.above = before[: clause.end()].replace(BOLD, "").strip() if clause else ""
        return Verdict.CREATURE
    if full or (stated and name.marked):
        name.sure = False
        return Verdict.CREATURE
    return Verdict.LISTED if stated or (anchored and proper) else Verdict.PROSE


def _before(page: Page, run: Run, name: Name) -> str:
    """The words before the scores: on their line, or on the line that wraps onto it."""
    index = page.index(run.start)
    start = max(page.lines[index].start, name.start, run.start - SIGHT)
    before = page.text[start : run.start].lstrip(BULLET + HEADING)
    if not before and index and page.text[run.start - 1] == "\n":
        above = page.lines[index - 1].text[-SIGHT:].lstrip(BULLET)
        if above.count(" ") > 3 and _LAST_WORD.search(above):
            return f"{above} "
    return before
