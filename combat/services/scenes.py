"""Takes the party from one scene to another, and keeps what it leaves behind."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from characters.models.campaign import new_key
from combat.models.encounters import Appearance, Encounter
from combat.rules import formats
from combat.rules.cast import Cast, Look, Member
from combat.rules.scenes import Travel
from combat.selectors import battlefield as maps
from combat.selectors import scenes
from combat.services import encounters
from combat.services.history import History


def travel(history: History, to: Encounter | None, *, escort: bool = False) -> bool:
    """Open a scene, or the bare table. Returns whether it is found as it was left."""
    campaign, before = history.campaign, history.state
    here = scenes.open_scene(campaign, before)
    improvised = None if here or escort else _improvised(history)
    leaving = here or improvised
    departure = scenes.departures(campaign).get(to.key) if to else None
    left = history.state_at(departure.version) if departure else None
    command = Travel(
        place=left.where if left else new_key(),
        leaves=leaving.key if leaving else "",
        escort=escort,
        kept=_kept(left) if left and departure and not departure.escorted else {},
    )
    history.run(described(command, to) if to else command)
    if improvised:
        record(history, improvised, place=before.where)
    return left is not None


def described(command: Travel, scene: Encounter) -> Travel:
    return replace(command, opens=scene.key, name=scene.name, title=scene.title)


def record(history: History, scene: Encounter, **fields: object) -> None:
    """The step just made brought this scene, or its foes, to the table."""
    state = history.state
    history.campaign.appearances.create(
        encounter=scene,
        version=history.head.version,
        fight=state.coming_fight,
        name=scene.name,
        title=scene.title,
        **{"place": state.where, **fields},
    )
    history.props_changed()


def linger(history: History, before: Cast[Member]) -> None:
    """A fight has just ended. Its scene stays, and heads the recap of the next one too."""
    if (here := scenes.current(history.campaign, before)) and here.encounter:
        record(history, here.encounter, plan=here.plan)


def placed(history: History, scene: Encounter) -> list[Appearance]:
    """Each time that this scene brought something to the place at the table."""
    own = scenes.appearances(history.campaign).filter(encounter=scene, reinforcement=False)
    return [each for each in own if each.where == history.state.where]


def _kept(left: Cast[Member]) -> dict[str, Any]:
    kept: dict[str, Any] = formats.dump(
        replace(left, members={each.id: each for each in left.scenery()})
    )
    return kept


def _improvised(history: History) -> Encounter | None:
    """A scene to hold the foes or the map of a table that has none, so that neither is lost."""
    campaign, state = history.campaign, history.state
    standing = any(each.look in (Look.UNHURT, Look.HURT) for each in state.scenery())
    battlefield = maps.at_table(campaign.pk, state)
    layout = battlefield.layout() if battlefield else None
    drawn = battlefield and layout and (battlefield.picture_id or layout.zones or layout.fog.shapes)
    if not (standing or drawn):
        return None
    # The same one after an Undo.
    key = encounters.key_for(state.where)
    found = campaign.encounters.filter(key=key).first()
    return found or encounters.create(campaign, _("Improvised scene"), key=key)
