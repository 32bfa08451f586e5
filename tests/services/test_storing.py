"""An import is written in a few statements, and whole or not at all."""

from contextlib import contextmanager

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Campaign
from characters.services import bulk, previews, storing
from characters.services.storing import Clash, Outcome, Wanted, store
from characters.statblocks import read
from characters.untranslated import UntranslatedError

LINES = {
    "liminal": ("{} HP, key (d6), kettle (d4)", "9 HP, mop (d8); Inventory: rope, lamp"),
    "npq": ("Endurance {}; Weapons: key (d6), kettle (d4)", "Endurance 5; Inventory: rope, lamp"),
}


def creatures(group, line, count=1):
    source = "\n\n".join(f"Lodger {n}: {line}\nOwes 100% of {n}'s rent." for n in range(count))
    return read(source, group.campaign.rules).creatures


def save(group, found, clash=Clash.REPLACE):
    return store(group.campaign, [Wanted(each, clash) for each in found], "GM")


def lodgers(group):
    return [block.specific() for block in group.campaign.blocks.filter(name__startswith="Lodger")]


def meanwhile(monkeypatch, interfere, times=1):
    """Someone else writes after an import was planned, and before it has the lock."""
    staged, left = bulk.staged, [times]

    @contextmanager
    def overtaken(*arguments):
        if left[0]:
            left[0] -= 1
            interfere()
        with staged(*arguments) as write:
            yield write

    monkeypatch.setattr(bulk, "staged", overtaken)


def test_replaced_blocks_are_as_read_and_keep_their_keys(group):
    first, second = LINES[group.campaign.rules]
    keys = None
    for line in (first.format(1), second, first.format(2)):
        save(group, found := creatures(group, line, 3))
        stored = lodgers(group)
        assert [(b.name, b.record(), b.notes) for b in stored] == [
            (each.name, each.record, each.notes) for each in found
        ]
        keys = keys or [(block.pk, block.key) for block in stored]
        assert [(block.pk, block.key) for block in stored] == keys


def test_rows_keep_their_ids(liminal):
    save(liminal, creatures(liminal, "1 HP, key (d6), kettle (d4)"))
    first = lodgers(liminal)[0].attacks.first()
    save(liminal, creatures(liminal, "1 HP, mop (d8)"))
    assert list(lodgers(liminal)[0].attacks.values_list("pk", "name")) == [(first.pk, "mop")]


def test_the_lock_is_held_for_as_many_statements_whatever_the_size(group, monkeypatch):
    writing, counts = storing.writing, []

    @contextmanager
    def counting(campaign):
        with writing(campaign), CaptureQueriesContext(connection) as queries:
            yield
        counts.append(len(queries))

    monkeypatch.setattr(storing, "writing", counting)
    for count in (1, 120):
        save(group, creatures(group, LINES[group.campaign.rules][0].format(2), count))
    assert counts[0] == counts[1] <= 16
    assert len(lodgers(group)) == 120


@pytest.mark.parametrize(
    ("clash", "expected"),
    [
        (Clash.SKIP, [("Lodger 0", 1)]),
        (Clash.REPLACE, [("Lodger 0", 2)]),
        (Clash.KEEP, [("Lodger 0", 1), ("Lodger 0 (2)", 2)]),
    ],
)
def test_two_gms_at_once_come_to_one_after_the_other(liminal, monkeypatch, clash, expected):
    meanwhile(monkeypatch, lambda: save(liminal, creatures(liminal, "1 HP")))
    save(liminal, creatures(liminal, "2 HP"), clash)
    assert [(block.name, block.hp) for block in lodgers(liminal)] == expected


def test_an_entry_deleted_meanwhile_is_added_again(liminal, monkeypatch):
    save(liminal, creatures(liminal, "1 HP, key (d6)"))
    meanwhile(monkeypatch, lodgers(liminal)[0].delete)
    assert save(liminal, creatures(liminal, "2 HP, mop (d6)")) == {Outcome.ADDED: 1}
    assert [block.attacks.get().name for block in lodgers(liminal)] == ["mop"]


def test_an_import_that_is_always_overtaken_gives_up(liminal, monkeypatch):
    def add():
        liminal.campaign.sheet_kit.block.from_record(liminal.campaign, {"name": "Moth"})

    meanwhile(monkeypatch, add, storing.MAX_ATTEMPTS)
    with pytest.raises(UntranslatedError, match="Someone else is changing"):
        save(liminal, creatures(liminal, "1 HP"))
    assert lodgers(liminal) == []


def test_a_refusal_half_way_saves_nothing(liminal):
    Campaign.objects.update(real_dice=True)
    liminal.gm.act("start")
    hero, found = liminal.players[0].character, creatures(liminal, "77 HP", 2)
    found[1].name, found[1].is_character = hero.name, True
    with pytest.raises(UntranslatedError, match="An action is waiting"):
        save(liminal, found)
    assert (lodgers(liminal), liminal.players[0].character.record()) == ([], hero.record())


def test_a_preview_sent_again_to_a_restarted_server_adds_nothing(liminal):
    save(liminal, found := creatures(liminal, "1 HP"))
    for _sent in range(2):
        previews.save(liminal.campaign, "ticket", [(found[0], Clash.KEEP)] * 2, "GM")
        cache.clear()
    assert [each.name for each in lodgers(liminal)] == ["Lodger 0", "Lodger 0 (2)", "Lodger 0 (3)"]
