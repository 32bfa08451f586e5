"""A simulation can start from whatever state random play leaves a table in."""

import pytest

from combat.registry import TABLE_KITS
from combat.rules import formats
from combat.rules.ask import Ask
from combat.rules.cast import Side
from combat.rules.simulation import Unattended, simulate
from tests.rules.liminal.test_properties import fight
from tests.rules.npq.random_play import play

STATES = {
    "liminal": lambda seed: [table.state for table in fight(seed)][::3],
    "npq": lambda seed: [outcome.state for _, _, outcome in play(seed, 60)][::2],
}


def able_states(rules, tactic):
    states = [state for seed in range(4) for state in STATES[rules](seed)]
    able = [state for state in states if all(tactic.fighters(state, side) for side in Side)]
    assert len(able) > 20
    return able


@pytest.mark.parametrize("name", ["focus", "spread"])
def test_a_tactic_sends_only_what_a_table_would_accept_and_leaves_the_state_alone(rules, name):
    class Checked(TABLE_KITS[rules].tactics[name]):
        def send(self, state, command):
            self.rules.prompt_for(state, command)
            super().send(state, command)

    for state in able_states(rules, Checked):
        before = formats.dump(state)
        *_, tally = simulate(Checked, state, 1, seed=0, limit=4)
        assert 1 <= tally.rounds <= 4
        assert set(tally.fates) == {each.id for each in state.members.values() if not each.away}
        assert formats.dump(state) == before


def test_keeping_no_log_changes_no_outcome(rules, monkeypatch):
    tactic = TABLE_KITS[rules].tactics["spread"]
    states = able_states(rules, tactic)[::4]

    def tallies():
        return [next(simulate(tactic, state, 1, seed=2, limit=9)) for state in states]

    quiet = tallies()
    monkeypatch.setattr(Unattended, "quiet", False)
    monkeypatch.setattr(Unattended, "tell", Ask.tell)
    assert tallies() == quiet
