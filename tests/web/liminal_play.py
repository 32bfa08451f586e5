"""The Liminal Horror demo, played through its screens with scripted dice."""

from collections import deque

from tests.web.pressing import Screen

MARA, TEO, BOSS, USHER = "Mara Quill", "Teo Brandt", "The Projectionist", "Usher 1"


class Play:
    """The demo, with Pia as Mara and Quin as Teo. Unscripted dice show 1."""

    def __init__(self, group):
        self.group, self.faces = group, deque()

    def randint(self, low, high):
        return self.faces.popleft() if self.faces else low

    def roll(self, *faces):
        self.faces.extend(faces)

    def __getitem__(self, name):
        return next(each for each in self.group.state.members.values() if each.name == name)

    gm = property(lambda self: Screen(self.group.gm))
    pia = property(lambda self: Screen(self.group.players[0]))
    quin = property(lambda self: Screen(self.group.players[1]))
    tv = property(lambda self: Screen(self.group.watcher))

    def panel_of(self, name):
        return self.gm.open(name, of=self[name].id)

    def rule(self, name, **fields):
        return self.panel_of(name).press("Make the ruling", **fields)

    def add(self, line, **how):
        self.group.gm.act("", route="foes/", text=line, count=1, **how)

    def give_fallout(self, number):
        self.rule(MARA, owed=1)
        return self.pia.open("Choose…").press(f"{number}. ")
