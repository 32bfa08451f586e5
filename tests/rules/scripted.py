"""Plays commands through the engine with the faces a test dictates."""

from collections import deque

from combat.rules import engine
from combat.rules.ask import Chance
from combat.rules.commands import Viewer


class Scripted:
    """A table of one rule set. Each command must use exactly the faces it is given."""

    def __init__(self, rules, state=None):
        self.rules = rules
        self.state = state or rules.state()
        self.pause = None
        self.events = []

    def do(self, command, *faces, by_gm=True):
        """Send a command that some prompt must allow."""
        self.rules.prompt_for(self.state, command)
        return self.send(command, *faces, by_gm=by_gm)

    def send(self, command, *faces, by_gm=True):
        """Send a command as Fray itself does, with no prompt."""
        assert self.pause is None, f"still waiting for {self.pause.questions}"
        return self._play(
            lambda chance: engine.run(self.rules, self.state, command, chance, by_gm), faces
        )

    def answer(self, option, *faces):
        pause = engine.with_choice(self.pause, self.pause.questions[0], option)
        return self._play(
            lambda chance: engine.resume(self.rules, self.state, pause, chance), faces
        )

    def view(self, *controls, gm=False):
        return self.rules.view(self.state, Viewer(gm, frozenset(controls)))

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def _play(self, attempt, faces):
        left = deque(faces)

        def throw(sides):
            assert left, f"the rules rolled a d{sides} that the test did not script"
            assert left[0] <= sides, f"a d{sides} cannot show {left[0]}"
            return left.popleft()

        outcome = attempt(Chance(throw))
        assert not left, f"faces never rolled: {list(left)}"
        self.state, self.pause = outcome.state, outcome.pause
        self.events += outcome.events
        return outcome
