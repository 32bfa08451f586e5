"""Hidden foes of a kind have letters for the GM, and numbers once players meet them."""

import re

from combat.rules import formats
from combat.rules.cast import MAX_MEMBERS, Cast, Member
from combat.selectors.names import abridged, shortened


def add(group, count, **how):
    before = set(group.state.members)
    kind = group.foes(hidden=True)[0].kind
    group.gm.act("enter", route="foes/", text=f"{count} x {kind}", **how)
    return [key for key in group.state.members if key not in before]


def test_the_gm_tells_them_apart_and_players_get_numbers_without_a_gap(group):
    first = group.foes(hidden=True)[0]
    kind = first.kind
    assert first.name == kind
    keys = [first.id, *add(group, 2, hidden="on")]

    def names():
        return [group.state.members[key].name.removeprefix(kind) for key in keys]

    assert names() == [" (A)", " (B)", " (C)"]
    assert all(f" ({letter})" in group.gm.screen() for letter in "ABC")
    assert f"{kind} (B)" in group.gm.get("recaps/log/").text
    group.gm.act("start")
    group.gm.act("recast", member=keys[2], name=f"{kind} (C)", hidden=0)
    assert names() == [" (A)", " (B)", ""]
    group.gm.act("recast", member=keys[0], hidden=0)
    assert names() == [" 2", " (B)", " 1"]
    group.gm.act("undo")
    assert names() == [" (A)", " (B)", ""]
    group.gm.act("redo")
    for person in (group.players[0], group.watcher):
        sent = "".join(person.get(page).text for page in ("", "recaps/log/", "recaps/1/"))
        assert f"{kind} 2" in sent
        assert not re.search(r"\([ABC]\)", sent)


def test_one_hidden_foe_differs_from_its_like_in_sight(group):
    hidden = group.foes(hidden=True)[0]
    [seen] = add(group, 1)
    members = group.state.members
    assert (members[seen].name, members[hidden.id].name) == (hidden.kind, f"{hidden.kind} (A)")


def test_a_full_table_stored_without_letters_gets_them_when_read():
    rat = {"name": "Rat", "kind": "Rat", "hidden": True, "sheet": None}
    stored = {"members": {str(n): {"id": str(n), **rat} for n in range(MAX_MEMBERS)}}
    state = formats.load(Cast[Member], stored)
    assert len({each.name for each in state.members.values()}) == MAX_MEMBERS


def test_a_letter_outlasts_shortening_as_a_number_does():
    assert shortened("Thing in the long corridor (B)", 14) == "Thing in … (B)"
    assert abridged(["Rat (A)", "Rat (B)", "Rat (C)"]) == ["Rat (A)", "(B)", "(C)"]
