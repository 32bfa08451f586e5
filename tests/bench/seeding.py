"""Fills a server's database through Fray's own services, and prints the way into each table.

`python -m tests.bench.seeding '{"long": {"steps": 5000}, "idle": {"count": 200}}'`
"""

import json
import secrets
import sys
from itertools import cycle

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from characters import statblocks  # noqa: E402
from characters.access import as_gm, as_player, as_watcher  # noqa: E402
from characters.limits import MAX_SCORE  # noqa: E402
from characters.models import Campaign  # noqa: E402
from characters.services import accounts, seating  # noqa: E402
from characters.services.transactions import writing  # noqa: E402
from combat import services  # noqa: E402
from combat.models import Table  # noqa: E402
from combat.rules.cast import Side  # noqa: E402
from combat.rules.liminal.commands import Declare, Overrule, Resolve, Start  # noqa: E402
from combat.rules.npq import commands as npq  # noqa: E402
from combat.rules.rulings import Enter  # noqa: E402
from combat.services.sheets import copies  # noqa: E402
from tests.bench.clients import HEAL_EVERY_ROUNDS  # noqa: E402

PLAYERS = ("Ada", "Bea", "Cal", "Dee")
FOE = "Usher: 2 HP, 7 STR, 11 DEX, 8 CTRL, brass torch (d4)"
NPQ_FOE = "Usher: Endurance 3, Threshold 7, Pool 4, brass torch (d4)"


class Fight:
    """Everyone has the most HP that a sheet allows, so that each round has the same cast."""

    def __init__(self, side, foes):
        self.open("liminal")
        self.campaign.sheet_kit.add_party(self.campaign)
        tough = {"hp": MAX_SCORE, "max_hp": MAX_SCORE}
        record = statblocks.read(FOE, "liminal").creatures[0].record | tough
        enemies = copies("Usher", record, foes or side)
        allies = copies("Guard", record, side - len(PLAYERS), side=Side.PARTY)
        services.perform(self.gm, Enter(arrivals=enemies + allies))
        self.foes = [each.id for each in enemies]
        self.players = {}
        for name, block in zip(PLAYERS, seating.free_characters(self.campaign), strict=True):
            block.specific().write(tough)
            seat = seating.join(self.campaign, name, block.key, secrets.token_urlsafe(24))
            self.players[block.key] = as_player(seat)
        self.version = self.table.version
        self.send(self.gm, Start(waived=(*self.players, *(each.id for each in allies))))

    def open(self, rules):
        self.user = accounts.demo_gm()
        # Without a bestiary, which no round reads and which takes longer to make than the rest.
        self.campaign = Campaign.objects.create(owner=self.user, name="Benchmark", rules=rules)
        self.campaign.gms.add(self.user)
        self.gm = as_gm(self.campaign, self.user)

    @property
    def table(self):
        return Table.objects.get(pk=self.campaign.pk)

    def send(self, visitor, command):
        services.submit(visitor, command, services.Ticket(self.version, secrets.token_hex(14)))
        self.version += 1

    def play(self, steps):
        """Whole rounds, until the history is this long."""
        last, rounds = self.version + steps - self.table.steps.count(), 0
        while self.version < last:
            for (actor, player), foe in zip(self.players.items(), cycle(self.foes)):
                self.send(player, Declare(actor=actor, targets=(foe,)))
            self.send(self.gm, Resolve())
            self.send(self.gm, Resolve())
            if (rounds := rounds + 1) % HEAL_EVERY_ROUNDS == 0:
                for member in (*self.players, *self.foes):
                    self.send(self.gm, Overrule(member=member, hp=MAX_SCORE))

    def ways_in(self):
        client = Client()
        client.force_login(self.user)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        return {
            "gm": [self.gm.url, f"{session.key}={session.value}"],
            "players": {
                actor: [player.url, f"seat-{player.seat.key}={player.seat.secret}"]
                for actor, player in self.players.items()
            },
            "watch": as_watcher(self.campaign).url,
            "foes": self.foes,
            "steps": self.table.steps.count(),
        }


class CrowdedFight(Fight):
    """An NPQ fight, with foes in the places that the players leave."""

    def __init__(self, players, combatants):
        self.open("npq")
        self.players = {}
        for number in range(players):
            seat = seating.join(self.campaign, f"Player {number}", None, secrets.token_urlsafe(24))
            self.players[self.campaign.blocks.get(seat=seat).key] = as_player(seat)
        record = statblocks.read(NPQ_FOE, "npq").creatures[0].record
        enemies = copies("Usher", record, combatants - players)
        services.perform(self.gm, Enter(arrivals=enemies))
        self.foes = [each.id for each in enemies]
        services.perform(self.gm, npq.Start())
        services.perform(self.gm, npq.RollInitiative())
        self.version = self.table.version


def database_bytes():
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return cursor.fetchone()[0]


def seed(count=1, side=4, foes=0, steps=0, crowd=None):
    for _ in range(count):
        # One transaction for each table: seeding need not wait for the disk at every step.
        with writing():
            fight = CrowdedFight(*crowd) if crowd else Fight(side, foes)
            size, start = database_bytes(), fight.table.steps.count()
            fight.play(steps)
            ways = fight.ways_in()
        yield ways | {"growth": [database_bytes() - size, ways["steps"] - start]}


if __name__ == "__main__":
    print(json.dumps({name: list(seed(**how)) for name, how in json.loads(sys.argv[1]).items()}))
