"""A covered pixel never reaches a player or a watcher."""

import asyncio
import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from characters.pictures.encoding import compress
from characters.pictures.terms import Picture
from combat.maps import fog, masks, tiles
from combat.selectors import tiles as stored_tiles
from config.hosting.turns import in_turn
from tests.pictures.files import saved
from tests.tables import Group
from tests.web.fogs import EAST, GROUND, MARKER, WEST, Fogged, box, has_ground, marked, reddest

# The fog's own red is 20, and the encoder rings a little at its edge.
NO_MARKER = 70


@pytest.fixture
def table(liminal):
    return Fogged(liminal, marked())


def test_players_get_the_revealed_ground_and_no_trace_of_the_rest(table):
    whole = f"map/picture/{table.map(table.gm).picture}/"
    assert reddest(table.gm.get(whole).content) > 240
    assert set(table.tiles()) == {"0-0", "1-0", "0-1", "1-1"}
    for person in (table.player, table.group.watcher):
        assert table.map(person).picture == ""
        assert person.get(whole).status_code == 404
        for address in table.tiles().values():
            reply = person.get(address)
            assert has_ground(reply.content)
            assert reddest(reply.content) < NO_MARKER
            assert "private" in reply["Cache-Control"]


def test_a_reveal_changes_only_its_tiles_and_covering_kills_their_addresses(table):
    before, veil = table.tiles(), f"map/veil/{table.key}/{{}}/"
    table.reveal(box(22, 2, 26, 6))
    after, revealing = table.tiles(), table.map().veil
    assert {key for key in after if after[key] != before[key]} == {"1-0"}
    assert reddest(table.player.get(after["1-0"]).content) > 240
    table.do("fog/back")
    assert table.tiles() == before
    for address in (after["1-0"], veil.format(revealing)):
        assert table.player.get(address).status_code == 404
    table.do("hide")
    assert table.player.get(before["0-0"]).status_code == 404


@pytest.mark.exhaustive
def test_the_whole_picture_is_served_only_while_nothing_is_covered(table):
    whole = f"map/picture/{table.map(table.gm).picture}/"
    table.reveal(EAST)
    assert (table.player.get(whole).status_code, table.map().veil) == (200, "")
    table.cover("30,10", radius=0.1)
    assert table.player.get(whole).status_code == 404
    table.do("fog/all", cover=0)
    assert (table.map().tiles, table.player.get(whole).status_code) == ((), 200)


@pytest.mark.exhaustive
def test_the_veil_shows_what_is_covered_and_not_how_it_came_to_be(table):
    name = table.map().veil
    reply = table.player.get(f"map/veil/{table.key}/{name}/")
    veil = Image.open(io.BytesIO(reply.content)).convert("RGBA").resize((40, 20))
    assert (veil.getpixel((5, 5))[3], veil.getpixel((35, 5))) == (0, (*masks.COLOUR, 255))
    before = table.map()
    table.reveal(box(30, 2, 34, 6))
    table.cover(box(29, 1, 35, 7))
    assert table.map() == before


@pytest.mark.exhaustive
def test_another_table_gets_nothing_of_it(table):
    other = Group("npq", players=["Rae"])
    for person in (other.gm, other.players[0]):
        for address in (table.tiles()["0-0"], f"map/veil/{table.key}/{table.map().veil}/"):
            assert person.get(address).status_code == 404


@pytest.mark.exhaustive
def test_fog_keeps_its_place_on_the_picture_when_the_scale_changes(table):
    table.reveal("30,10", radius=2)
    before = table.tiles()
    table.do("setup", width=80)
    assert [table.covers(x, 20) for x in (39, 41, 55, 57, 63)] == [False, True, True, False, False]
    assert table.tiles() == before


def test_those_who_ask_together_share_one_masking(monkeypatch):
    painted, paint = [], tiles.paint
    monkeypatch.setattr(tiles, "paint", lambda *given: painted.append(1) or paint(*given))
    monkeypatch.setattr(stored_tiles, "_stored", lambda campaign, key: marked().content)
    mask = masks.of([fog.polygon(True, fog.parse(WEST), (40, 20))], (40, 20))
    cut = next(iter(stored_tiles.tiling(0, "together", mask).cuts.values()))
    with ThreadPoolExecutor(5) as pool:
        served = set(pool.map(lambda _: stored_tiles.content(0, "together", cut), range(5)))
    assert (len(served), len(painted)) == (1, 1)


@pytest.mark.exhaustive
def test_a_picture_that_does_not_decode_gives_no_tile(liminal):
    good = marked().content
    table = Fogged(liminal, Picture(good[:30] + b"\xff" * (len(good) - 30), 1280, 640, {}))
    assert table.player.get(table.tiles()["0-0"]).status_code == 404


@pytest.mark.exhaustive
@pytest.mark.parametrize("pixels", [(64, 40), (701, 1033), (3072, 1999), (3072, 308)])
def test_no_shape_at_any_size_lets_the_marker_bleed(pixels, monkeypatch):
    """The marker fills exactly what is covered, and was stored with loss before the masking."""
    chance, size = random.Random(pixels[0]), (50, round(50 * pixels[1] / pixels[0], 2))

    def points(count):
        return [(chance.uniform(-5, 55), chance.uniform(-5, size[1] + 5)) for _ in range(count)]

    shapes = [fog.Shape(cover=True), fog.polygon(False, points(9), size)]
    shapes += [fog.stroke(False, points(4), 6), fog.stroke(True, points(3), 0.1)]
    covered = Image.new("1", pixels)
    for shape in shapes:
        shape.draw(covered, size, 255 * shape.cover)
    image = Image.new("RGB", pixels, GROUND)
    image.paste(MARKER, mask=covered)
    decoded = tiles.decode(compress(image))
    cuts = tiles.tiling("key", pixels, masks.of(shapes, size)).cuts.values()
    # Without loss, since the encoder makes grey of a slanting edge between green and black.
    monkeypatch.setattr(tiles, "compress", lambda tile: saved(tile, "BMP"))
    served = [tiles.paint(decoded, cut) for cut in cuts]
    assert any(map(has_ground, served))
    assert max(map(reddest, served)) < NO_MARKER / 2


def test_a_tile_is_the_same_to_the_byte_whatever_lies_under_the_fog():
    mask = masks.of([fog.polygon(True, [(9, 0), (20, 0), (20, 10), (4, 10)], (20, 10))], (20, 10))
    [cut] = tiles.tiling("key", (200, 100), mask).cuts.values()
    plain = Image.new("RGB", (200, 100), GROUND)
    noise = Image.frombytes("RGB", plain.size, random.Random(1).randbytes(60_000))
    secret = Image.composite(noise, plain, mask.canvas().resize(plain.size))
    pixels = (tiles.Pixels(memoryview(each.tobytes()), 200) for each in (plain, secret))
    assert len({tiles.paint(each, cut) for each in pixels}) == 1


def test_tiles_are_served_one_at_a_time_to_each_screen_in_turn():
    served = []

    async def pages(scope, receive, send):
        await receive()
        served.append(scope["path"])
        await asyncio.sleep(0)
        await send({})

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        pass

    async def ask(paths):
        scopes = ({"method": "GET", "path": path} for path in paths)
        await asyncio.gather(*(in_turn(pages, scope, receive, send) for scope in scopes))

    paths = ["/play/a/map/tile/1/", "/play/a/map/tile/2/", "/play/b/map/tile/1/", "/play/a/screen/"]
    asyncio.run(ask(paths))
    assert served == [paths[place] for place in (0, 3, 2, 1)]
