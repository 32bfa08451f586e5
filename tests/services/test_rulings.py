"""The rulings and the "add foes" box, which work alike in every rule set."""

import pytest

from combat.rules.cast import MAX_MEMBERS


def add(group, **fields):
    return group.gm.act("", route="foes/", **fields)


def unmet(group):
    kinds = [member.kind for member in group.state.members.values()]
    return group.campaign.blocks.filter(is_character=False).exclude(name__in=kinds).first()


def test_foes_are_numbered_as_players_meet_them(group):
    block = unmet(group)
    add(group, block=block.key, count=2, hidden="on")
    add(group, text=f"2 x {block.name.lower()}")
    names = [foe.name for foe in group.foes() if foe.kind == block.name]
    assert names == [f"{block.name} 1", f"{block.name} 2"]
    group.gm.act("recast", member=group.foes(hidden=True)[-1].id, hidden="0")
    assert f"{block.name} 3" in group.watcher.screen()


def test_a_pasted_line_puts_four_into_the_fight(fight):
    add(fight, text="4 x Doorman: 3 HP, 8 STR, torch (d6)")
    doormen = [foe for foe in fight.foes() if foe.kind == "Doorman"]
    assert [(foe.sheet.hp, foe.sheet.strength) for foe in doormen] == [(3, 8)] * 4


@pytest.mark.parametrize("text", ["3 Doormen: 3 HP", "Doormen (x3): 3 HP", "### Doormen (3)\n3 HP"])
def test_a_count_in_a_pasted_name_is_that_many(liminal, text):
    add(liminal, text=text)
    assert sum(foe.kind == "Doormen" for foe in liminal.foes()) == 3


@pytest.mark.parametrize("form", ["3 {}s", "{} (x3)", "{} x3", "3 {}"])
def test_a_count_beside_an_entrys_name_is_that_many(group, form):
    block = unmet(group)
    add(group, text=form.format(block.name))
    assert sum(foe.kind == block.name for foe in group.foes()) == 3


def test_a_doubtful_line_is_added_with_its_warning(liminal):
    assert "reply-notice" in add(liminal, text="Doorman: 3 HP, torch (2d6)")


@pytest.mark.parametrize(
    "fields", [{}, {"text": "nobody"}, {"text": "Imp 12 STR"}, {"block": "gone"}, {"count": "0"}]
)
def test_foes_that_cannot_be_read_are_refused(group, fields):
    assert group.gm.refused("", route="foes/", **fields)


def test_the_table_has_a_limit(group):
    reason = group.gm.refused("", route="foes/", block=unmet(group).key, count=MAX_MEMBERS)
    assert str(MAX_MEMBERS) in reason


def test_a_hidden_condition_stays_with_the_gm(group):
    member = group.players[0].character.key
    group.gm.act("add_condition", member=member, name="Soaked")
    assert "Cursed" in group.gm.act("add_condition", member=member, name="Cursed", hidden="1")
    screen = group.players[0].screen()
    assert "Soaked" in screen
    assert "Cursed" not in screen
    group.gm.act("drop_condition", member=member, name="Soaked")
    assert [each.name for each in group.state.members[member].conditions] == ["Cursed"]


def test_a_condition_ends_after_its_rounds(fight):
    foe = fight.foes()[0].id
    fight.gm.act("add_condition", member=foe, name="Dazed", rounds=1)
    fight.gm.act("resolve")
    assert fight.state.members[foe].conditions
    fight.gm.act("resolve")
    assert not fight.state.members[foe].conditions


def test_a_player_can_be_given_an_ally_to_run(fight):
    ally, target = (foe.id for foe in fight.foes()[:2])
    player = fight.players[0]
    fight.gm.act("recast", member=ally, side="party", controller=player.visitor.seat.key)
    player.act("declare", actor=ally, targets=target)
    fight.gm.act("recast", member=ally, controller="gm")
    player.refused("declare", actor=ally, targets=target)


def test_markup_in_a_name_is_shown_as_text(group):
    markup = '<img src=x onerror="a()">'
    mallory = group.join(markup)
    mallory.act("say", text=markup)
    for member in (group.foes()[0].id, mallory.character.key):
        group.gm.act("recast", member=member, name=markup)
        group.gm.act("add_condition", member=member, name=markup)
    group.gm.act("start")
    for person in (group.gm, mallory, group.watcher):
        page = person.get().text
        assert "<img src=x" not in page
        assert "&lt;img src=x" in page


def test_a_foe_renamed_as_it_is_hidden_keeps_its_new_name_secret(group):
    group.gm.act("recast", member=group.foes()[0].id, name="Zzyzx", hidden="on")
    assert "Zzyzx" not in group.watcher.screen()
