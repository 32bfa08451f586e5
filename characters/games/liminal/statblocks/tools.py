"""Characters and creatures from Kettlewright, from Foundry, and from Fray's own JSON."""

import html
import json
import re
from collections.abc import Iterator

from characters.registry import SHEET_KITS
from characters.statblocks.dialect import Draft, Mention, Score
from characters.statblocks.gear import read_list
from characters.statblocks.markup import tidy
from characters.statblocks.reading import Remark
from characters.statblocks.scores import NUMBER, score
from characters.statblocks.words import seal
from characters.untranslated import gettext_noop

# Where each tool keeps a score, and its maximum. In Liminal Horror for Foundry `con` is CTRL.
_PLACES = {
    "hp": ("hp hp_max", "hp.value hp.max", "defense.hp defense.hpMax"),
    "strength": (
        "strength strength_max",
        "str str_max",
        "abilities.str.value abilities.str.max",
        "attributes.str.value attributes.str.base",
    ),
    "dexterity": (
        "dexterity dexterity_max",
        "dex dex_max",
        "abilities.dex.value abilities.dex.max",
        "attributes.dex.value attributes.dex.base",
    ),
    "control": (
        "willpower willpower_max",
        "ctrl ctrl_max",
        "wil wil_max",
        "abilities.wil.value abilities.wil.max",
        "abilities.con.value abilities.con.max",
        "abilities.ctrl.value abilities.ctrl.max",
        "attributes.con.value attributes.con.base",
    ),
    "armour": ("armor", "armour", "armor.value", "defenses.armor"),
    "stability": ("stability", "defenses.selfControl"),
}
# A tool's own bookkeeping, of no use to a reader.
_PLUMBING = re.compile(
    r"(?:_\w*|id|img|image_url|custom_image|type|folder|sort|flags|ownership|permission|effects"
    r"|token|prototypetoken|warnings|party_id|party_code|url_name)(?:\.|$)"
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
_DICE = re.compile(r"[0-9]*d[0-9]", re.IGNORECASE)
_ARMOUR_TAG = re.compile(r"\+?([0-9]{1,2}) armou?r", re.IGNORECASE)
_KEEP_HIGHEST = re.compile(r"(?:\{([^{}]*)\}|([2-9])(d[0-9]+))kh?1?", re.IGNORECASE)
_NOT_CARRIED = ("attack", "ability", "feature", "fallout", "background")

Fields = dict[str, object]


def read(thing: Fields) -> Draft:
    fields = _flat(thing)
    name = fields.pop("name", "") or ""
    if str(name).lower() == "custom":
        name = fields.pop("custom_name", name)
    draft = Draft(" ".join(str(name).split()))
    kettlewright = "willpower" in fields or "willpower_max" in fields
    kind = str(fields.get("type", "character" if kettlewright else "")).lower()
    draft.is_character = kind in ("character", "investigator", "pc", "player")
    for field, places in _PLACES.items():
        _take_score(field, places, fields, draft)
    if "hp" not in draft.scores:
        raise Remark(gettext_noop("no HP found"))
    for flag in ("deprived", "detachment"):
        if _is_set(fields.pop(flag, False)):
            draft.flags.add(flag)
    items = list(_objects(fields.pop("items", [])))
    for listed in (fields.pop("attacks", []), fields.pop("attack", [])):
        for attack in listed if isinstance(listed, list) else [listed]:
            if isinstance(attack, str):
                read_list(tidy(attack).replace("\n", ", "), draft, SHEET_KITS["liminal"].dialect)
            else:
                items += _objects(attack, "attack")
    armour = sum(_read_item(item, draft) for item in items)
    draft.scores.setdefault("armour", Score(armour))
    draft.prose += _notes(fields)
    return draft


def _flat(thing: Fields, prefix: str = "") -> Fields:
    """Values by dotted path. Foundry's `system`, or `data` in older files, adds nothing to it."""
    fields: Fields = {}
    for key, value in thing.items():
        name = key.strip().lower()
        if not isinstance(value, dict):
            fields.setdefault(prefix + name, value)
        elif not prefix and name in ("system", "data"):
            fields = _flat(value) | fields
        else:
            fields |= _flat(value, f"{(prefix + name)[:80]}.")
    return fields


def _is_set(value: object) -> bool:
    return value is True or str(value).lower() in ("true", "1", "yes")


def _take_score(field: str, places: tuple[str, ...], fields: Fields, draft: Draft) -> None:
    for place in places:
        values = [_number(path, fields, draft) for path in place.lower().split()]
        if stated := [value for value in values if value is not None]:
            draft.scores.setdefault(field, Score(stated[0], max(stated)))


def _number(path: str, fields: Fields, draft: Draft) -> int | None:
    value = fields.pop(path, None)
    text = str(value).strip().removesuffix(".0")
    if value is None or not text:
        return None
    if tagged := _ARMOUR_TAG.fullmatch(text):
        return int(tagged[1])
    if re.fullmatch(NUMBER, text):
        return score(text, path, draft.warnings).now
    if re.fullmatch("-[0-9]{1,9}", text):
        message = gettext_noop("%(number)s is out of range, and was read as %(nearest)s.")
        draft.warn(message, number=text, nearest=0)
        return 0
    draft.asides.append(f"{path}: {text}")
    draft.doubt(draft.asides[-1])
    return None


def _objects(value: object, kind: str = "") -> Iterator[Fields]:
    if (
        isinstance(value, str)
        and value.startswith("[{")
        and value.count("[") + value.count("{") < 300
    ):
        # Kettlewright keeps its items as JSON inside a string.
        try:
            value = json.loads(value)
        except ValueError:
            value = [value]
    for item in value if isinstance(value, list) else [value]:
        if item:
            yield {"type": kind} | (_flat(item) if isinstance(item, dict) else {"name": item})


def _read_item(item: Fields, draft: Draft) -> int:
    """Add a thing that is carried or fought with, and return the Armour that it gives."""
    name = " ".join(str(item.pop("name", "") or "?").split())
    listed = item.pop("tags", None) or []
    tags = [str(tag).strip() for tag in (listed if isinstance(listed, list) else [listed])]
    tags += [f for f in ("blast", "stress", "bulky") if _is_set(item.pop(f, False))]
    tags += ["ignores armour"] * _is_set(item.pop("ignores_armour", False))
    rolls = [_formula(item), *(tag for tag in tags if _DICE.match(tag))]
    others = [tag for tag in tags if not _DICE.match(tag) and tag.lower() != "bulky"]
    if roll := "+".join(filter(None, rolls)):
        draft.entries.append(Mention(seal(name), [", ".join([roll, *others])]))
    elif others:
        draft.asides.append(f"{name} ({', '.join(others)})")
    if name.lower() == "fatigue":
        draft.scores["fatigue"] = Score(draft.scores.get("fatigue", Score(0)).now + 1)
    elif str(item["type"]).lower() not in _NOT_CARRIED and (draft.is_character or not roll):
        bulky = [tag for tag in tags if tag.lower() == "bulky"]
        draft.entries.append(Mention(seal(name), bulky, "items"))
    elif not roll:
        draft.asides.append(name)
    if description := _plain(item.get("description") or ""):
        draft.prose.append(f"{name}: {description}")
    worn = sum(int(found[1]) for tag in tags if (found := _ARMOUR_TAG.fullmatch(tag)))
    armour = item.get("armor", item.get("armour"))
    return worn + (armour if type(armour) is int and _is_set(item.get("equipped")) else 0)


def _formula(item: Fields) -> str:
    sides = item.get("dice")
    if isinstance(sides, list):
        bonus = item.get("bonus")
        return "+".join(f"d{n}" for n in sides) + (f"{bonus:+}" if type(bonus) is int else "")
    text = str(item.get("damageformula") or item.get("damagedie") or sides or "").strip()
    if kept := _KEEP_HIGHEST.fullmatch(text):
        return "+".join([kept[3]] * int(kept[2])) if kept[2] else kept[1].replace(",", "+")
    return f"d{text}" if text.isdigit() and not item.get("damageformula") else text


def _plain(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_plain, value)))
    if isinstance(value, dict):
        return ", ".join(_notes(_flat(value)))
    text = _TAG.sub("", re.sub(r"</p>|<br ?/?>|</li>", "\n", str(value)))
    return re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text).strip()


def _notes(fields: Fields) -> Iterator[str]:
    for path, value in fields.items():
        if value and not _PLUMBING.match(path) and (text := _plain(value)):
            yield text if path == "notes" else f"{path}: {text}"
