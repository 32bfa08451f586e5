"""An NPQ record as text and as a spreadsheet row: in French for a French reader, else English."""

from django.utils.translation import get_language

from characters.games.npq.models import ATTRIBUTES
from characters.games.npq.skills import KNOWN
from characters.statblocks.dialect import Spelling
from characters.statblocks.fitting import default
from characters.statblocks.reading import Record

_NUMBERS = (*ATTRIBUTES, "armour", "mental_protection", "threshold", "pool", "move", "wounds")
# Not from the message catalogue: whatever is written here, the glossary must read.
_WORDS = {
    "strength": ("Strength", "Force"),
    "agility": ("Agility", "Agilité"),
    "endurance": ("Endurance", "Endurance"),
    "presence": ("Presence", "Présence"),
    "will": ("Will", "Volonté"),
    "intelligence": ("Intelligence", "Intelligence"),
    "intuition": ("Intuition", "Intuition"),
    "armour": ("Armour", "Armure"),
    "mental_protection": ("Mental protection", "Protection mentale"),
    "threshold": ("Threshold", "Seuil"),
    "pool": ("Pool", "Réserve"),
    "move": ("Move", "Déplacement"),
    "wounds": ("Wounds", "Blessures"),
    "extra": ("extra", "figurant"),
    "skills": ("Skills", "Compétences"),
    "weapons": ("Weapons", "Armes"),
    "spells": ("Spells", "Sorts"),
    "items": ("Inventory", "Inventaire"),
    "skill": ("skill", "compétence"),
    "unskilled": ("no skill", "sans compétence"),
    "ranged": ("ranged", "à distance"),
    "resistance": ("resistance", "résistance"),
    "cracks": ("cracks", "bris"),
    "broken": ("broken", "brisée"),
    "level": ("level", "niveau"),
    "text": ("effect", "effet"),
}


def _french() -> bool:
    return (get_language() or "").startswith("fr")


def _word(key: str) -> str:
    return _WORDS[key][_french()]


def _skill(name: str, spell: Spelling) -> str:
    if name not in KNOWN:
        return spell(name)
    spellings = KNOWN[name]
    return spellings[0] if _french() and len(spellings) > 1 else name


def _uses(name: str, spell: Spelling) -> str:
    return _skill(name, spell) if name in KNOWN else f"{_word('skill')} {spell(name)}"


def _weapon(row: Record, spell: Spelling) -> str:
    parts = [row["damage"].strip()]
    parts += [_uses(row["skill"], spell)] if row["skill"] else []
    parts += [_word("ranged")] * row["ranged"]
    parts += [f"{_word(name)} {row[name]}" for name in ("resistance", "cracks") if row[name]]
    parts += [_word("broken")] * row["broken"]
    return f"{spell(row['name'])} ({', '.join(parts)})"


def _spell(row: Record, spell: Spelling) -> str:
    parts = [f"{_word('level')} {row['level']}"]
    parts += [row["damage"].strip()] if row["damage"] else []
    parts.append(_uses(row["skill"], spell) if row["skill"] else _word("unskilled"))
    parts += [f"{_word('text')}: {spell(row['text'])}"] if row["text"] else []
    return f"{spell(row['name'])} ({', '.join(parts)})"


def _item(row: Record, spell: Spelling) -> str:
    return spell(row["name"]) + ("" if row["quantity"] == 1 else f" (x{row['quantity']})")


def _scored(row: Record, spell: Spelling) -> str:
    return f"{_skill(row['name'], spell)} {row['score']}"


def _lists(record: Record, spell: Spelling) -> dict[str, str]:
    writers = {"skills": _scored, "weapons": _weapon, "spells": _spell, "items": _item}
    return {
        _word(part): ", ".join(write(row, spell) for row in record.get(part, []))
        for part, write in writers.items()
    }


def lines(record: Record, spell: Spelling) -> list[str]:
    always = ("endurance", "pool") if record["extra"] else ATTRIBUTES
    stated = (n for n in _NUMBERS if n in always or record[n] != default("npq", n))
    parts = [f"{_word(name)} {record[name]}" for name in stated]
    parts += [_word("extra")] * record["extra"]
    listed = (f"{title}: {text}" for title, text in _lists(record, spell).items() if text)
    return [", ".join(parts), *listed]


def cells(record: Record, spell: Spelling) -> dict[str, str]:
    row = {_word("extra").capitalize(): "x" * record["extra"]}
    row |= {_word(n): "" if record[n] is None else str(record[n]) for n in _NUMBERS}
    return row | _lists(record, spell)
