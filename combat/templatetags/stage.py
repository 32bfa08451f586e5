"""The cast, as the stage and the TV show it."""

from collections.abc import Callable, Hashable, Sequence

from django import template

from combat.rules.cast import Figure, SeenMember, Side
from combat.screens.board import Board
from combat.screens.drawing import draw_once, find
from combat.screens.stage import Tile, tiles

# Of each side, on a stage between results.
MAX_EXTRAS = 8
# The CSS class of a cast with at most this many tiles on a side.
THRONGS = {6: "few", 12: "many"}

register = template.Library()


def _sides(table: Board, state: Callable[[Figure], Hashable]) -> list[list[Tile]]:
    """The GM's stage too shows only those whom the players see."""
    seen = [figure for figure in table.view.figures if not figure.hidden]
    return [
        tiles((figure for figure in seen if figure.side is side), table.faces, state)
        for side in Side
    ]


@register.filter
def extras(table: Board) -> tuple[tuple[Tile, ...], ...]:
    return tuple(tuple(side[:MAX_EXTRAS]) for side in _sides(table, lambda figure: "") if side)


@register.filter
def cast(table: Board) -> list[list[Tile]]:
    state = find(f"{table.screen}#state")
    return _sides(table, lambda figure: draw_once(state, row=member(table, figure.id)))


@register.filter
def throng(sides: Sequence[Sequence[Tile]]) -> str:
    count = max(map(len, sides))
    return next((name for most, name in THRONGS.items() if count <= most), "horde")


@register.filter
def member(table: Board, key: str) -> SeenMember | None:
    return table.view.member(key)
