"""Another tool's JSON object as flat fields. A reader takes what it knows; the rest is notes."""

import html
import json
import re
from collections.abc import Iterator

from characters.statblocks.words import fold

Fields = dict[str, object]

# A tool's own bookkeeping, of no use to a reader.
_PLUMBING = re.compile(
    r"(?:_\w*|id|img|image_url|custom_image|type|folder|sort|flags|ownership|permission|effects"
    r"|token|prototypetoken|warnings|party_id|party_code|url_name|owner|owner_username|created_at"
    r"|slots?|inventory\.slots\w+|omen\.(?:enabled|result)|equipped|takesslots|guiseimg|grants"
    r"|carrying|editable|removable|blocker|is_empty|armor_active)(?:\.|$)"
)
_DEFAULTS = (("magic", "none"), ("role", "monster"), ("role", "npc"))
_SECTION = re.compile(r"^(?:identity|inventory|status)\.")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
_BREAK = re.compile(r"(?:(?:</p>|<br ?/?>|</li>)\s*+)++")
_FOUNDRY_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{1,300}\]\{([^{}]{1,300})\}")
_AMOUNT = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,20})?")


def flat(thing: Fields, prefix: str = "") -> Fields:
    """Values by dotted path. Foundry's `system`, or `data` in older files, adds nothing to it."""
    fields: Fields = {}
    for key, value in thing.items():
        name = key.strip().lower()
        if not isinstance(value, dict):
            fields.setdefault(prefix + name, value)
        elif not prefix and name in ("system", "data", "stats"):
            fields = flat(value) | fields
        else:
            fields |= flat(value, f"{(prefix + name)[:80]}.")
    return fields


def keyword(value: object) -> str:
    """A type or a tag, to be compared."""
    return fold(str(value or "")[:200]).strip(" .")


def is_set(value: object) -> bool:
    return value is True or str(value).lower() in ("true", "1", "yes")


def take_amount(fields: Fields, *paths: str) -> float | None:
    """The first of these that is a number, also as text. Other values stay for the notes."""
    for path in paths:
        if path in fields and _AMOUNT.fullmatch(text := str(fields[path]).strip()):
            del fields[path]
            return float(text)
    return None


def listed(value: object) -> list[object]:
    """The entries of a list, or a lone value as one. Kettlewright keeps lists as JSON in text."""
    text = value.strip() if isinstance(value, str) else ""
    if re.match(r"\[\s*[{\]]", text) and text.count("[") + text.count("{") < 300:
        try:
            value = json.loads(text)
        except ValueError:
            return [value]
    return [each for each in (value if isinstance(value, list) else [value]) if each]


def objects(value: object) -> list[Fields]:
    return [flat(each) for each in listed(value) if isinstance(each, dict)]


def plain(value: object) -> str:
    """Any value as text without HTML."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(plain, value)))
    if isinstance(value, dict):
        return ", ".join(notes(flat(value)))
    text = _FOUNDRY_LINK.sub(r"\1", _TAG.sub("", _BREAK.sub("\n", str(value or ""))))
    return re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text).strip()


def notes(fields: Fields) -> Iterator[str]:
    for path, value in fields.items():
        if not value or value == "0" or (path, value) in _DEFAULTS or _PLUMBING.match(path):
            continue
        if isinstance(value, list) and isinstance(value[0], str) and value[0].endswith("."):
            # Sentences, as in a bestiary's traits, are the creature's own prose.
            yield from filter(None, map(plain, value))
        elif text := plain(value):
            yield text if path == "notes" else f"{_SECTION.sub('', path)}: {text}"
