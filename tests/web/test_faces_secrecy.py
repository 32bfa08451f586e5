"""Secret faces are markers, and nothing that a player or a watcher can fetch holds one."""

import re
from base64 import b64decode, b64encode

from django.test import Client

from characters.faces import emblems
from combat.selectors.faces import automatic
from tests.copies import group_of
from tests.web.faces import WEBP, choose, fetches, paint, seen, sources, url_of
from tests.web.maps import turn_on
from tests.web.prepared import PASTED
from tests.web.pressing import Screen

PAGES = ("", "screen/", "party/", "recaps/", "recaps/1/", "recaps/1/markdown/?faces=1")


def add_hidden(group, name):
    line = PASTED[group.campaign.rules].replace("Lamplighter", name)
    group.gm.act("", route="foes/", text=line, hidden="on")
    return group.foes(hidden=True)[-1]


def everything(group):
    people = (group.players[0], group.watcher)
    sent = [person.client.get(person.url + page).text for person in people for page in PAGES]
    text = "\n".join([*sent, Client().get(group.invite).text])
    return text + "".join(b64decode(each).decode() for each in re.findall(r"base64,(\S+)\n", text))


def test_no_secret_face_reaches_a_player_or_a_watcher(group):
    gm = group.gm
    vampire, painted, marked, _ = (
        add_hidden(group, name) for name in ("Vampire", "Zzyzx", "Xyzzy", "Hydra")
    )
    key = paint(group, painted.source)
    choose(gm, marked.id, "scorpion")
    gm.act("recast", member=vampire.id, name="Stranger")
    gm.act("recast", member=vampire.id, hidden="0")
    turn_on(group)
    sent = ""
    gm.act("start")
    for _ in range(3):
        Screen(gm).press_next()
        sent += group.players[0].screen() + group.watcher.screen()
    gm.act("undo")
    sent += everything(group)

    secret = [url_of(icon) for icon in ("scorpion", "hydra")]
    assert {*secret, f"{gm.url}portraits/{key}/"} <= set(sources(gm.get("recaps/1/").text))
    assert url_of("cowled") in sources(sent)
    for marker in (*secret, url_of("vampire-dracula"), key, b64encode(WEBP).decode()):
        assert marker not in sent
    assert not [each.icon for each in emblems.catalogue().values() if f"/{each.icon}." in sent]
    assert seen(group, group.watcher)[vampire.id] == automatic("Stranger", "foes")
    for person in (*group.players, group.watcher):
        assert painted.id not in seen(group, person)
        assert not fetches(person, key)
        assert not fetches(person, key, "recaps/1/")
    assert Client().get(f"{group.invite}portraits/{key}/").status_code == 404


def test_a_portrait_is_served_only_while_its_wearer_is_in_sight(liminal):
    foe, pia, outsider = liminal.foes(hidden=True)[0], liminal.players[0], group_of("npq")
    key = paint(liminal, foe.source)
    for hidden in (False, True):
        liminal.gm.act("recast", member=foe.id, hidden=int(hidden))
        assert fetches(pia, key) is fetches(liminal.watcher, key) is not hidden
    assert fetches(liminal.gm, key)
    assert not fetches(outsider.gm, key)
    assert pia.client.get(f"{liminal.gm.url}portraits/{key}/").status_code == 404
    assert not [each for each in (pia, liminal.watcher) if fetches(each, "0" * 12)]


def test_the_invite_link_shows_only_the_free_characters(liminal):
    free = liminal.campaign.blocks.filter(is_character=True, seat=None).first()
    shown, taken = (paint(liminal, each.key) for each in (free, liminal.players[0].character))
    guest = Client()
    [address] = (each for each in sources(guest.get(liminal.invite).text) if shown in each)
    assert guest.get(address).content == WEBP
    assert guest.get(address.replace(shown, taken)).status_code == 404
    assert fetches(liminal.players[0], shown)
    assert not fetches(liminal.watcher, shown)


def test_a_recap_keeps_the_face_that_players_saw_and_no_later_one(liminal):
    gm, watcher, foe = liminal.gm, liminal.watcher, liminal.foes()[0]
    key = paint(liminal, foe.source)
    gm.act("start")
    gm.act("end")
    [address] = (each for each in sources(watcher.get("recaps/1/").text) if key in each)
    assert watcher.client.get(address)["Cache-Control"].startswith("private, max-age")
    later = paint(liminal, foe.source)
    assert later in gm.get("recaps/1/").text
    assert later not in everything(liminal)
    assert not fetches(watcher, later, "recaps/1/")
