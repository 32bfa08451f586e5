"""Secrets get marker values, people press whatever their screens offer, and no marker gets out."""

import random
import re
from collections import Counter

import pytest

from characters.models.campaign import new_key
from combat.rules.rulings import Arrival, Enter
from combat.services import history as history_service
from combat.services import perform
from tests.web.pressing import Screen
from tests.web.staging import reel

# Each request commits, as in production.
pytestmark = pytest.mark.django_db(transaction=True)

NUMBERS = {
    "liminal": {"hp": 4, "max_hp": 83, "stability": 87, "dexterity": 89, "max_dexterity": 91},
    "npq": {"threshold": 83, "move": 87, "mental_protection": 89, "armour": 91},
}
MARKERS = re.compile(r"Zzyzx|\b(?:83|87|89|91|93)\b")
# Counters that pass through the markers' values.
VERSIONS = re.compile(r'data-(?:version|move)="\d+"|step-\d+|csrf\w*"[^>]*>|data-csrf="\w+"')
PAGES = ("", "recaps/", "recaps/log/", "recaps/log/markdown/", "recaps/1/", "party/")


def plant(group):
    """One foe in sight and two hidden ones. Returns the ids of those."""
    rules, model = group.campaign.rules, group.foes()[0]
    record = group.campaign.blocks.get(key=model.source).specific().record() | NUMBERS[rules]
    arms = "attacks" if "attacks" in record else "weapons"
    secret = record | {arms: [each | {"name": "Zzyzx claw"} for each in record[arms]]}
    hidden = [
        Arrival(id=new_key(), name="Zzyzx", record=secret, hidden=True, group="Zzyzx pack")
        for _ in range(2)
    ]
    seen = Arrival(id=new_key(), name="Plated", record=record | {"armour": 93})
    perform(group.gm.visitor, Enter(arrivals=[seen, *hidden]))
    group.gm.act("add_condition", member=seen.id, name="Zzyzx curse", rounds=1, hidden="on")
    group.gm.act("say", text="Zzyzx d20", to="gm")
    return [each.id for each in hidden]


def press_something(person, chance, sent):
    """Any button of the screen or of a panel. A refusal is sent to the person too."""
    screen = Screen(person)
    opened = [each.panel for each in screen.buttons if each.panel]
    if opened and chance.random() < 0.3:
        screen = Screen(person, person.client.get(chance.choice(opened)).text)
    sent.append(screen.html)
    buttons = [each for each in screen.buttons if each.form and each.form.action]
    if buttons:
        reply = screen.send(chance.choice(buttons))
        assert reply.status_code in (200, 409)
        sent.append(reply.text)


def attack_unseen(group, attacker, victim):
    """A hidden foe gets no suggested attack, so the GM gives it one whenever the rules allow."""
    for verb in ("declare", "attack"):
        reply = group.gm.send(
            verb, actor=attacker, target=victim, targets=victim, weapon=0, effort=1
        )
        if reply.status_code == 200:
            return True
    return False


def test_no_secret_reaches_a_player_or_a_watcher(group, monkeypatch):
    chance, sent, done = random.Random(3), [], Counter()
    monkeypatch.setattr(history_service, "_random", chance)
    hidden, victim = plant(group), group.players[0].character.key
    assert {"Zzyzx", "83"} <= set(MARKERS.findall(group.gm.act("start")))
    for turn in range(22):
        for player in group.players:
            press_something(player, chance, sent)
        done["unseen attacks"] += attack_unseen(group, hidden[0], victim)
        sent += [person.screen() for person in (*group.players, group.watcher)]
        Screen(group.gm).press_next()
        done["secret beats"] += bool(MARKERS.search("".join(reel(group.gm.screen()))))
        for person in (group.players[0], group.watcher):
            sent.append(person.screen())
            done["public beats"] += len(reel(sent[-1]))
        if turn == 10 or not group.state.fighting:
            group.gm.act("undo")
    for person in (group.players[0], group.watcher):
        sent += [person.get(page).text for page in PAGES]
        sent += [person.get("panel/numbers/", member=key).text for key in hidden]
    sent.append(group.watcher.client.get(group.invite).text)

    assert done["unseen attacks"]
    assert done["secret beats"]
    assert done["public beats"]
    assert "Zzyzx claw" in group.gm.get("recaps/log/").text
    everything = VERSIONS.sub("", "\n".join(sent))
    assert not [key for key in hidden if key in everything]
    assert not [line for line in everything.splitlines() if MARKERS.search(line)]
    assert group.hidden[0] not in everything


def test_a_hidden_target_is_refused_in_the_words_for_an_unknown_one(group):
    player, hidden = group.players[0], group.foes(hidden=True)[0].id
    group.gm.act("start")
    for verb in ("declare", "attack"):
        reasons = {
            player.refused(verb, actor=player.character.key, target=key, targets=key, weapon=0)
            for key in (hidden, new_key())
        }
        assert len(reasons) == 1
