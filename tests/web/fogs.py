"""A table whose map is 40 × 20 m, with a marker colour on ground that stays covered."""

import io
from functools import cache

from PIL import Image, ImageChops

from characters.pictures.encoding import compress
from characters.pictures.terms import Picture
from combat.screens.board import board
from combat.services import map_edits
from tests.web.maps import do, turn_on

GROUND, MARKER = (0, 200, 0), (255, 0, 255)
# Of the picture's 1280 × 640 pixels, which make 3 × 2 tiles. The marker lies east of it.
BORDER = 20
WEST = f"0,0 {BORDER},0 {BORDER},20 0,20"
EAST = f"{BORDER},0 40,0 40,20 {BORDER},20"


def box(left, top, right, bottom):
    return f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"


@cache
def marked(size=(1280, 640)):
    image = Image.new("RGB", size, GROUND)
    image.paste(MARKER, (size[0] // 2, 0, *size))
    return Picture(compress(image), *size, {})


def reddest(content):
    """The ground and the fog have next to no red, so this finds even a trace of the marker."""
    return Image.open(io.BytesIO(content)).convert("RGB").getchannel("R").getextrema()[1]


def has_ground(content):
    red, green, _ = Image.open(io.BytesIO(content)).convert("RGB").split()
    return ImageChops.subtract(green, red).getextrema()[1] > 150


class Fogged:
    """Shown, with the west revealed."""

    def __init__(self, group, picture=None):
        self.group, self.gm, self.player = group, group.gm, group.players[0]
        self.own = self.player.character.key
        turn_on(group, show=False)
        self.set_picture(picture)
        self.do("fog/all", cover=1)
        self.reveal(WEST)
        self.do("show")

    @property
    def key(self):
        return self.group.now.battlefield.battlefield.key

    def set_picture(self, picture):
        """Past the converter, which takes a process to start."""
        with map_edits.editing(self.gm.visitor, self.key) as opened:
            map_edits.set_up(opened, (40, 20), 2, picture, keep=False)

    def do(self, change, **fields):
        return do(self.group, self.gm, change, **fields)

    def reveal(self, points, **fields):
        return self.do("fog", cover=0, points=points, **fields)

    def cover(self, points, **fields):
        return self.do("fog", cover=1, points=points, **fields)

    def put(self, token, x, y=10):
        self.do("move", token=token, x=x, y=y)

    def covers(self, x, y=10):
        return self.group.now.battlefield.covers((x, y))

    def map(self, person=None):
        return board(self.group.now, (person or self.group.watcher).visitor).battlefield

    def tokens(self, person=None):
        return {each.figure.id: each for each in self.map(person).tokens}

    def tiles(self):
        return {each.key: f"map/tile/{each.name}/" for each in self.map().tiles}
