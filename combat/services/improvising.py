"""A scene made at the table, perhaps from a picture, and opened at once."""

from dataclasses import dataclass

from characters.access import Visitor
from characters.pictures.terms import Picture
from characters.services.transactions import writing
from combat.maps.fog import Shape
from combat.maps.layout import Layout, Point
from combat.models.encounters import Encounter
from combat.services import battlefield, encounters, map_edits, staging


@dataclass(frozen=True)
class Sketch:
    name: str
    title: str = ""
    backdrop: Picture | None = None
    map: Picture | None = None
    # The map's, in metres.
    width: float | None = None
    fog: bool = False


def improvise(visitor: Visitor, sketch: Sketch, request: str) -> bool:
    """Returns whether it is open: a fight is not interrupted. A repeated `request` adds nothing."""
    campaign, key = visitor.campaign, encounters.key_for(f"{visitor.sender}/{request}")
    with writing(campaign):
        history = battlefield.open_history(visitor)
        if not campaign.encounters.filter(key=key).exists():
            scene = encounters.create(campaign, sketch.name, key=key, title=sketch.title)
            if sketch.backdrop:
                encounters.set_backdrop(scene, sketch.backdrop)
            if sketch.map:
                _lay_map(visitor, scene, sketch)
        if history.state.fighting or history.pause:
            return False
        staging.stage(visitor, key, staging.Cue.OPEN, request)
    return True


def _lay_map(visitor: Visitor, scene: Encounter, sketch: Sketch) -> None:
    battlefield.turn_on(visitor, scene)
    width = sketch.width or Layout.width
    with map_edits.editing(visitor, scene.battlefield.key, scene) as opened:
        map_edits.set_up(opened, Point(width, width), 0, sketch.map, keep=False)
        if sketch.fog:
            opened.layout.fog.add(Shape(cover=True), opened.layout.size)
