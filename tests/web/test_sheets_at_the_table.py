"""Sheets and the running table."""

from characters.models import Campaign
from tests.web.sheet_forms import OpenForm, admin_url, editor_of, stored


def test_the_gms_edit_reaches_the_table_and_can_be_undone(group):
    hero = group.players[0].character
    for form in (editor_of(group.gm, hero), OpenForm(group.gm.client, admin_url(hero))):
        form.save(armour=7)
        assert group.state.members[hero.key].sheet.armour == 7
        group.gm.act("undo")
        assert stored(hero).armour == hero.armour


def test_editing_or_deleting_a_creature_leaves_its_copies_in_the_fight(liminal):
    before = liminal.state
    for block in liminal.campaign.blocks.filter(is_character=False, name=liminal.hidden[0]):
        assert OpenForm(liminal.gm.client, admin_url(block)).save(hp=99).status_code == 302
        liminal.gm.client.post(admin_url(block, "delete"), {"post": "yes"})
    assert block.name not in liminal.campaign.blocks.values_list("name", flat=True)
    assert liminal.state == before


def test_l18_a_rolled_character_joins_a_running_fight_and_a_retired_one_leaves(group):
    player = group.players[0]
    old = player.character
    group.gm.act("start")
    player.post("party/roll/")
    player.post(f"sheets/{old.key}/retire/")
    new = player.visitor.seat.characters.get(retired=False)
    assert new.key in group.state.members
    assert old.key not in group.state.members


def test_during_a_pause_numbers_wait_but_notes_and_newcomers_do_not(liminal):
    Campaign.objects.filter(pk=liminal.campaign.pk).update(real_dice=True)
    player = liminal.players[0]
    hero = player.character
    liminal.gm.act("start")
    assert liminal.now.position.pause
    for form in (editor_of(player), OpenForm(liminal.gm.client, admin_url(hero))):
        assert "An action is waiting for" in form.save(armour=7).text
        assert form.fields["armour"] == "7"
    assert editor_of(player).save(notes="Ask about the cellar").status_code == 302
    assert (stored(hero).armour, stored(hero).notes) == (hero.armour, "Ask about the cellar")
    player.post("party/roll/")
    assert player.visitor.seat.characters.filter(in_party=True).count() == 2
