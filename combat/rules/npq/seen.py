"""Hashable copies of the parts of a state that screens show, each with only the fields shown."""

from typing import NamedTuple

from combat.rules.cast import copy_as
from combat.rules.npq.sheet import Attribute, Sheet
from combat.rules.npq.state import Defence, Gait, StakeKind


class Someone(NamedTuple):
    id: str
    name: str


class SeenWeapon(NamedTuple):
    name: str
    damage: str
    skill: str
    ranged: bool
    resistance: int
    cracks: int
    broken: bool


class SeenSpell(NamedTuple):
    name: str
    level: int
    damage: str
    text: str


class SeenSheet(NamedTuple):
    extra: bool
    strength: int
    agility: int
    endurance: int
    armour: int
    threshold: int | None
    pool: int
    wounds: int
    boxes: int
    metres: int
    # Those that the sheet lists, with their scores.
    skills: tuple[tuple[str, int], ...]
    weapons: tuple[SeenWeapon, ...]
    spells: tuple[SeenSpell, ...]


class SeenStake(NamedTuple):
    id: str
    kind: StakeKind
    text: str
    cost: int
    skill: str
    attribute: Attribute | None
    difficulty: int | None
    hidden: bool


class SeenAttempt(NamedTuple):
    text: str
    gait: Gait | None
    cost: int
    dice: int
    skill: str
    attribute: Attribute
    difficulty: int | None


class SeenFullParry(NamedTuple):
    points: int
    reflex: Defence | None


class SeenConcentration(NamedTuple):
    spell: str
    level: int
    points: int


def seen_sheet(sheet: Sheet) -> SeenSheet:
    skills = tuple((each.name, each.score) for each in sheet.skills)
    weapons = tuple(copy_as(SeenWeapon, each) for each in sheet.weapons)
    spells = tuple(copy_as(SeenSpell, each) for each in sheet.spells)
    return copy_as(SeenSheet, sheet, skills=skills, weapons=weapons, spells=spells)
