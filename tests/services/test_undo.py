import random

import pytest

from characters.services.signals import sheet_edited
from characters.services.transactions import writing
from combat.models import Step
from combat.rules import formats


def declare_all(group):
    for player in group.players:
        player.act("declare", actor=player.character.key, targets=group.foes()[0].id)


def stored(group):
    """The state, and the sheets that must follow it."""
    return formats.dump(group.state), [player.character.record() for player in group.players]


def last_dice():
    return Step.objects.filter(verb="resolve").latest("version").dice


def test_undo_returns_to_the_declarations_as_they_stood(fight):
    declare_all(fight)
    before = stored(fight)
    fight.gm.act("resolve")
    assert "resolution" in fight.gm.screen()
    fight.gm.act("undo")
    assert stored(fight) == before
    assert "step undone" in fight.watcher.screen()


@pytest.mark.parametrize("seed", range(3))
def test_a_random_fight_is_undone_and_redone_exactly(fight, seed):
    chance, trail = random.Random(seed), []
    for _ in range(8):
        member = chance.choice(list(fight.state.members))
        verb, fields = chance.choice(
            [
                ("resolve", {}),
                ("resolve", {}),
                ("harm", {"members": member, "amount": "d8"}),
                ("overrule", {"member": member, "hp": 1}),
                ("add_condition", {"member": member, "name": "wet", "rounds": 1}),
            ]
        )
        before = stored(fight)
        if fight.gm.send(verb, **fields).status_code == 200:
            trail.append((before, stored(fight)))
    assert len(trail) > 3
    for before, _ in reversed(trail):
        fight.gm.act("undo")
        assert stored(fight) == before
    for _, after in trail:
        fight.gm.act("redo")
        assert stored(fight) == after
    assert not Step.objects.filter(undone=True).exists()


def test_the_same_roll_keeps_its_face_until_the_gm_rolls_again(fight):
    declare_all(fight)
    fight.gm.act("resolve")
    first = last_dice()
    fight.gm.act("undo")
    fight.gm.act("resolve")
    assert last_dice() == first
    fight.gm.act("undo")
    assert "new dice" in fight.gm.act("roll_again")
    fight.gm.act("resolve")
    assert last_dice() != first


def test_redo_is_offered_until_the_next_command(fight):
    fight.gm.act("resolve")
    fight.gm.act("undo")
    assert "Redo" in fight.gm.act("say", text="wait")
    declare_all(fight)
    assert "nothing to redo" in fight.gm.refused("redo")


def test_undoing_everything_keeps_seats_characters_and_chat(group):
    group.gm.act("start")
    group.players[0].act("say", text="remember me")
    late = group.join("Rue")
    while group.now.head.stop:
        group.gm.act("undo")
    assert "nothing to undo" in group.gm.refused("undo")
    assert set(group.state.members) == {each.character.key for each in [*group.players, late]}
    assert not Step.objects.get(verb="say").undone
    while group.now.table.redo:
        group.gm.act("redo")
    assert group.state.fighting
    assert late.character.key in group.state.members


def test_a_removed_character_comes_back_with_undo(group):
    key = group.players[0].character.key
    group.gm.act("remove", member=key)
    assert not group.players[0].character.in_party
    group.gm.act("undo")
    assert key in group.state.members
    assert not group.players[0].character.retired


def test_a_sheet_edit_is_a_step_that_undo_takes_back(group):
    block = group.players[0].character
    name = block.name
    with writing(group.campaign):
        block.write({"name": "Renamed"})
        sheet_edited.send(None, block=block, by="Pia")
    assert "Renamed" in group.watcher.screen()
    group.gm.act("undo")
    assert group.players[0].character.name == name


def test_a_foe_is_never_written_back_to_the_bestiary(fight):
    foe = fight.foes()[0]
    before = fight.campaign.blocks.get(key=foe.source).specific().record()
    fight.gm.act("harm", members=foe.id, amount="9")
    assert fight.campaign.blocks.get(key=foe.source).specific().record() == before
