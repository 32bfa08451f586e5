"""kill -9 while people play."""

import random
import secrets
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, repeat
from time import sleep

import httpx

from tests.faults.stored import Stored
from tests.remote import Remote, until, version_of
from tests.server import wait_until


class Sender:
    """Sends command after command, and repeats one that got no answer, as a page does."""

    def __init__(self, script):
        self.script, self.acknowledged, self.unanswered = script, [], None

    def send(self):
        if self.unanswered is None:
            person, verb, fields = next(self.script)
            ticket = {"seen": version_of(person.screen()), "key": secrets.token_hex(8)}
            self.unanswered = person, verb, fields | ticket
        person, verb, fields = self.unanswered
        person.act(verb, **fields)
        self.acknowledged.append(fields["key"])
        self.unanswered = None

    def play_until_cut_off(self):
        try:
            while True:
                self.send()
        except httpx.TransportError:
            pass


def kill_during_play(server, senders, delay):
    count = len(senders[0].acknowledged)
    with ThreadPoolExecutor() as pool:
        playing = [pool.submit(sender.play_until_cut_off) for sender in senders]
        try:
            wait_until(lambda: len(senders[0].acknowledged) > count or playing[0].done(), "play")
            sleep(delay)
        finally:
            server.kill()
    server.start()
    for each in playing:
        each.result()


def test_no_acknowledged_command_is_lost_doubled_or_half_done(server, long_faults):
    links = server.demo("liminal")
    gm, player = Remote.gm(server, links), Remote.player(server, links, "Pia")
    foes = [each["id"] for each in Stored(server, gm).side("foes")]
    for member in (player.character, *foes):
        gm.act("overrule", member=member, max_hp=999, hp=999)
        gm.act("overrule", member=member, max_control=999, control=999)
    gm.act("start", waived=player.character)
    earlier = Stored(server, gm).keys
    # Each line is allowed whatever became of the one before.
    fight = [
        (gm, "resolve", {}),
        (gm, "declare", {"actor": foes[0], "targets": player.character}),
        (gm, "harm", {"members": [player.character, *foes], "amount": 3}),
        (gm, "overrule", {"member": player.character, "hp": 900}),
    ]
    senders = [Sender(cycle(fight)), Sender(repeat((player, "say", {"text": "d20"})))]
    chance = random.Random(9)

    for _ in range(50 if long_faults else 2):
        kill_during_play(server, senders, chance.uniform(0, 0.5))
        found = Stored(server, gm)
        found.assert_whole()
        assert {key for sender in senders for key in sender.acknowledged} <= set(found.keys)
        for sender in senders:
            sender.send()
        sent = earlier + [key for sender in senders for key in sender.acknowledged]
        assert sorted(Stored(server, gm).keys) == sorted(sent)
        with player.socket() as socket:
            assert until(socket, 'id="table"')[-1] == player.screen()
