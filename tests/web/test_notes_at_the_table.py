"""The GM reads a combatant's notes at the table, wherever it came from."""

from combat.rules import formats
from combat.screens.recasting import recasting
from combat.services import encounters

LINE = "3 x Moth: 2 HP, STR 4, DEX 12, CTRL 5, dust (d4)\nZzyzx flies at any flame."


def notes(group, member):
    return recasting(group.now, member).notes


def test_notes_follow_the_stat_block_and_outlive_it(group):
    foe, hero = group.foes()[-1], group.players[0].character
    block = group.campaign.blocks.get(key=foe.source)
    first = block.notes
    assert first
    assert notes(group, hero.key) == hero.notes
    group.campaign.blocks.filter(pk=block.pk).update(notes="Fears salt.")
    assert notes(group, foe.id) == "Fears salt."
    block.delete()
    assert notes(group, foe.id) == first


def test_pasted_foes_keep_their_notes_once_and_in_no_snapshot(liminal):
    liminal.gm.act("", route="foes/", text=LINE)
    step = liminal.now.table.steps.latest("version")
    liminal.gm.act("", route="foes/", text="Moth: 2 HP")
    liminal.gm.act("undo")
    liminal.gm.act("redo")
    found = [notes(liminal, each.id) for each in liminal.foes()[-4:]]
    assert found == ["Zzyzx flies at any flame."] * 3 + [""]
    assert str(step.command).count("Zzyzx") == 1
    assert "Zzyzx" not in str(formats.unpack(bytes(step.snapshot)))
    assert "Zzyzx" not in liminal.players[0].screen() + liminal.watcher.screen()


def test_a_line_pasted_into_an_encounter_brings_its_notes(liminal):
    encounter = encounters.create(liminal.campaign, "Attic")
    encounters.add_typed(encounter, "", LINE, 1)
    liminal.gm.act("", route=f"encounters/{encounter.key}/play/", cue="start")
    encounter.delete()
    assert notes(liminal, liminal.foes()[-1].id) == "Zzyzx flies at any flame."
