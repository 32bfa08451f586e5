"""The cast of the worked examples, and a table at which they are ready to act."""

from combat.rules import formats
from combat.rules.cast import Side
from combat.rules.npq import RULES
from combat.rules.npq.commands import Bid, RollInitiative, Start
from combat.rules.rulings import Arrival, Configure, Enter
from tests.rules.scripted import Scripted

SWORD = {"name": "Sword", "damage": "d8", "skill": "Swords", "resistance": 15}
BOW = {"name": "Bow", "damage": "d6", "skill": "Bows", "ranged": True, "resistance": 9}
BRAN = {
    "strength": 3,
    "agility": 3,
    "endurance": 2,
    "armour": 1,
    "skills": [{"name": "Swords", "score": 3}, {"name": "Athletics", "score": 1}],
    "weapons": [SWORD, BOW],
}
ISA = {
    "will": 3,
    "skills": [{"name": "Magic", "score": 1}],
    "spells": [
        {"name": "Ward", "level": 5},
        {"name": "Dart", "level": 2, "damage": "3d6"},
        {"name": "Storm", "level": 9},
    ],
}
GUARD = {
    "extra": True,
    "endurance": 3,
    "threshold": 7,
    "pool": 4,
    "weapons": [{"name": "Club", "damage": "d6"}, {"name": "Sling", "ranged": True}],
}
# Its weapons deal whatever face a test scripts.
OGRE = {
    "extra": True,
    "endurance": 5,
    "threshold": 30,
    "weapons": [
        {"name": "Tree", "damage": "d100"},
        {"name": "Rock", "damage": "d100", "ranged": True},
    ],
}
RECORDS = {"bran": BRAN, "isa": ISA, "guard": GUARD, "ogre": OGRE}


def arrival(who, **fields):
    """`guard2` is another Guard."""
    kind = who.rstrip("0123456789")
    character = kind in ("bran", "isa")
    side = Side.PARTY if character else Side.FOES
    usual = {"name": kind.title(), "record": RECORDS[kind], "side": side, "character": character}
    return Arrival(id=who, **usual | fields)


class Scene(Scripted):
    def __init__(self, *cast, **settings):
        super().__init__(RULES)
        self.send(Configure(changes=settings))
        self.send(Enter(arrivals=[arrival(e) if isinstance(e, str) else e for e in cast]))

    def send(self, command, *faces, by_gm=True):
        """Check the command as a posted form is checked."""
        return super().send(formats.load(type(command), vars(command)), *faces, by_gm=by_gm)

    def __getitem__(self, who):
        return self.state.members[who]

    def last(self, kind):
        return self.told(kind)[-1].facts

    @property
    def options(self):
        return self.pause.questions[0].options


def fight(*cast, **settings):
    """Round 1 with full pools: nobody buys a die, and the cast acts in the order given."""
    scene = Scene(*cast, **settings)
    scene.do(Start())
    for who in scene.state.members:
        scene.do(Bid(actor=who, dice=0))
    scene.do(RollInitiative())
    for place, member in enumerate(scene.state.members.values()):
        member.part.initiative = 12 - place
    scene.state.turn = next(iter(scene.state.members))
    return scene
