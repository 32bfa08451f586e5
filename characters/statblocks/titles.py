"""Headings and labels that stand where a name would, and are not one."""

import re

from characters.statblocks.counts import LIST_NUMBER
from characters.statblocks.words import fold

_GROUP = re.compile(
    r"\b(?:bestiar(?:y|io)|bestiaire|monsters|creatures|beasts|enemies|foes|npcs|encounters?"
    r"|adversaries|characters|stat ?blocks|appendi(?:x|ce)|chapter|inhabitants|denizens|mostri"
    r"|nemici|png|incontr[oi]|avversari|personaggi|capitolo|monstres|ennemis|pnjs?|rencontres?"
    r"|adversaires|personnages|chapitre|annexe)\b"
)
_ROOMS = (
    "room|hall|hallway|chamber|area|hex|cellar|kitchen|attic|crypt|cave|cavern|lair|den|corridor"
    "|entrance|library|chapel|courtyard|barracks|basement|bedroom|guardroom|floor|camp|tunnel"
    "|mill|nave|vault|tomb|shrine|temple|tower|bridge|stairs|passage|gallery|pantry|stables?|loft"
    "|storeroom|workshop|laboratory|office|garden|clearing|graveyard|tavern|inn|ruins|cells"
    "|stanza|sala|cripta|grotta|caverna|tana|cantina|cucina|soffitta|corridoio|ingresso"
    "|salle|chambre|crypte|grotte|caverne|antre|cuisine|grenier|couloir|entree"
)
_PLACE = re.compile(
    rf"^(?!.* (?:of|from|in|di|de\w{{0,3}}|du) ).*\b(?:{_ROOMS})$"
    rf"|^(?:the |l[ae'] ?|il )?(?:{_ROOMS}) (?:[0-9]|(?:of|di|de[il]|dell\w?|des?|du)\b)"
    # A scene, by its key on a map or by what happens in it.
    r"|^[a-z]{1,2}[0-9]{1,3}[a-z]? \S+ \S|^(?:battle|fight|showdown) (?:with|at|in) "
    r"|\b(?:attack|ambush|fight|showdown|imboscata|agguato|embuscade)!?$"
)
_SECTION = re.compile(
    r"(?:(?:in|en|au) )?(?:combat|combattimento|tactics|tattic(?:a|he)|tactiques?|description"
    r"|descrizione|appearance|aspetto|apparence|abilities|abilita|capacites|behaviou?r"
    r"|comportamento|comportement|wants|special|notes?|details|traits|personality|background"
    r"|attacks?|attacchi|attaques|gear|equipment|equipaggiamento|equipement|battle|mechanics"
    r"|lore|history|motivations?|motives?|goals?|drives?|secrets?|habitat|ecology|overview|powers"
    r"|(?:special|combat) (?:abilities|attacks|rules|stats|notes)|(?:strengths|weakness(?:es)?)"
    r"|actions|moves|roleplaying|storia|motivazion[ei]|obiettivi|poteri|histoire|objectifs"
    r"|pouvoirs|(?:what|how|why) (?:it|he|she|they|to) .+"
    r"|(?:fighting|running|facing) (?:it|him|her|them))"
)
_STATE = re.compile(
    r"(?:when|while|if|after|before|once|during|as an?|quando|se|dopo|durante|mentre|quand"
    r"|lorsqu\S*|si|apres|avant|pendant|une fois|una volta|forma|forme) .+"
    r"|(?:by|at|di|de) (?:day|night|giorno|notte|jour|nuit)"
    r"|(?:phase|stage|fase|stadio|stade|variant|variante|option) \w{1,5}\b.*"
    r"|\w+ (?:form|phase|stage|mode|state|forma|fase|forme)"
    r"|normal[e]?|enraged|wounded|cornered|awake(?:ned)?|asleep|dormant|transformed|weakened"
    r"|young|adult|juvenile|giovane|adult[oae]|jeune"
    r"|(?:un)?armed|(?:un)?mounted|infuriat[oa]|ferit[oa]|enragee?|blessee?"
)
_RANK = re.compile(
    r"\b(?:level|lvl|livello|niveau) ?[0-9]|\b[0-9]+(?:st|nd|rd|th)[ -]level|\bp(?:age|g?\.) ?[0-9]"
    r"|^(?:(?:tiny|small|medium|large|huge) )?(?:humanoid|construct|aberration|monstrosity)$"
    r"|^(?:lawful|chaotic|neutral)\b"
)


def is_group(title: str) -> bool:
    """`Bestiary`, or `NPCs of the Mill`."""
    return bool(_GROUP.search(fold(title[:200])))


def is_place(title: str) -> bool:
    return bool(_PLACE.search(fold(title[:200])))


def is_numbered(title: str) -> bool:
    return bool(LIST_NUMBER.match(title[:200]))


def is_section(title: str) -> bool:
    """`Tactics`: one part of a creature's entry."""
    return bool(_SECTION.fullmatch(fold(title[:200])))


def is_state(title: str) -> bool:
    """`When Hungry`, or `Second Form`: one of a creature's sets of scores."""
    return bool(_STATE.fullmatch(fold(title[:200])))


def is_rank(line: str) -> bool:
    """`Level 2 Thief`, which says what someone is and not who."""
    return bool(_RANK.search(fold(line[:200])))
