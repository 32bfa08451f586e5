"""A circle is drawn as a blast only where, and while, it holds those who will be hit."""

import re

import pytest

from tests.web.maps import do, drawing, turn_on
from tests.web.test_battlefield import bomber

CIRCLE = re.compile(r'<circle class="map-blast ?(\w*)" cx="(\d+)')


class Bombing:
    """A blast declared at x = 2, on a foe and a hidden one. Another foe stands at x = 20."""

    def __init__(self, group):
        self.group = group
        group.gm.act("start", waived="party")
        turn_on(group)
        self.player, self.own, self.attack = bomber(group)
        self.near, self.far = (each.id for each in group.foes()[:2])
        self.hidden = group.foes(hidden=True)[0].id
        for token, x in ((self.near, 3), (self.hidden, 1), (self.far, 20)):
            self.put(token, x)
        self.aim(2)
        self.declare(self.near)

    def put(self, token, x):
        do(self.group, self.group.gm, "move", token=token, x=x, y=1)

    def aim(self, x):
        do(self.group, self.player, "blast", token=self.own, x=x, y=1, radius=1.5)

    def declare(self, *targets, **fields):
        self.player.act(
            "declare", actor=self.own, **{"attack": self.attack, **fields}, targets=targets
        )

    @property
    def hit(self):
        return set(self.group.state.members[self.own].declaration.targets)

    def drawn(self):
        """For the GM, the attacker and a watcher: each circle's x, and how it falls short."""
        people = (self.group.gm, self.player, self.group.watcher)
        return [{int(x): kind for kind, x in CIRCLE.findall(drawing(each))} for each in people]


@pytest.fixture
def blast(liminal):
    return Bombing(liminal)


def test_a_blast_stays_where_it_was_declared_until_it_is_declared_again(blast):
    assert blast.drawn() == [{2: ""}] * 3
    blast.aim(20)
    assert blast.drawn() == [{2: "", 20: "draft"}, {2: "", 20: "draft"}, {2: ""}]
    assert blast.hit == {blast.near, blast.hidden}
    do(blast.group, blast.player, "blast/clear", token=blast.own)
    assert blast.drawn() == [{2: ""}] * 3
    blast.aim(20)
    blast.declare(blast.far)
    assert (blast.drawn(), blast.hit) == ([{20: ""}] * 3, {blast.far})


def test_a_move_that_changes_only_the_hidden_inside_needs_declaring_too(blast):
    blast.aim(4)
    assert blast.drawn()[1] == {2: "", 4: "draft"}
    blast.declare(blast.near)
    assert (blast.drawn(), blast.hit) == ([{4: ""}] * 3, {blast.near})


def test_a_circle_that_tokens_have_left_or_entered_is_not_shown_as_the_blast(blast):
    before = drawing(blast.player), drawing(blast.group.watcher)
    blast.put(blast.hidden, 9)
    assert blast.drawn()[0] == {2: "stale"}
    assert (drawing(blast.player), drawing(blast.group.watcher)) == before
    blast.put(blast.far, 2)
    assert blast.drawn() == [{2: "stale"}, {2: "stale"}, {}]
    blast.declare(blast.near, blast.far)
    assert (blast.drawn(), blast.hit) == ([{2: ""}] * 3, {blast.near, blast.far})


def test_it_goes_with_its_declaration_and_then_catches_nobody(blast):
    blast.declare(blast.near, attack=-1)
    assert blast.drawn() == [{}] * 3
    blast.declare(blast.near)
    assert (blast.drawn(), blast.hit) == ([{}] * 3, {blast.near})


def test_a_refused_declaration_leaves_both_circles_as_they_were(blast):
    blast.aim(20)
    before = blast.drawn()
    blast.player.refused("declare", actor=blast.own, attack=-1, targets=[blast.far, blast.near])
    assert blast.drawn() == before


def test_undo_brings_back_the_circle_that_was_resolved(blast):
    blast.aim(20)
    blast.group.gm.act("resolve")
    assert "" not in blast.drawn()[0].values()
    blast.group.gm.act("undo")
    assert blast.drawn()[1:] == [{2: "", 20: "draft"}, {2: ""}]
    assert blast.hit == {blast.near, blast.hidden}


def test_a_blast_that_outlasts_an_undo_keeps_its_new_place(blast):
    blast.group.gm.act("", route="foes/", text="Rat: 1 HP", hidden="on")
    blast.put(blast.hidden, 21)
    blast.aim(20)
    blast.declare(blast.far)
    for verb in ("undo", "redo"):
        blast.group.gm.act(verb)
        assert blast.drawn()[1:] == [{20: ""}] * 2
        assert blast.hit >= {blast.far, blast.hidden}
        assert blast.near not in blast.hit


def test_a_circle_that_was_never_declared_stays_private_after_the_resolve(blast):
    blast.declare(blast.far, attack=0)
    blast.aim(9)
    blast.group.gm.act("resolve")
    assert blast.drawn()[2] == {}
