"""A small cast for the rule tests. Everyone's id is their name."""

from combat.rules.cast import Side
from combat.rules.liminal import RULES
from combat.rules.liminal.commands import DealHarm, Declare, Harm, Resolve, Start
from combat.rules.rulings import Arrival, Configure, Enter
from tests.rules.scripted import Scripted

ARRIVAL = ("side", "character", "hidden", "group", "leader")


def weapon(dice, **traits):
    return {"name": dice, "dice": dice, **traits}


def someone(name, *attacks, **numbers):
    place = {key: numbers.pop(key) for key in ARRIVAL if key in numbers}
    listed = [weapon(each) if isinstance(each, str) else each for each in attacks]
    return Arrival(id=name, name=name, record={**numbers, "attacks": listed}, **place)


def pc(name="Ada", *attacks, **numbers):
    usual = {"hp": 4, "armour": 1, "strength": 11, "dexterity": 9, "control": 12}
    return someone(name, *attacks, **{"side": Side.PARTY, "character": True, **usual, **numbers})


def thug(name="Thug", *attacks, **numbers):
    return someone(name, *attacks, **{"hp": 3, "armour": 1, "strength": 8, **numbers})


def brave(name="Thug", *attacks, **numbers):
    """A thug for tests that are not about morale."""
    return thug(name, *attacks, fearless=True, **numbers)


class Stage(Scripted):
    def __init__(self, *arrivals, **settings):
        super().__init__(RULES)
        self.send(Configure(changes=settings))
        self.send(Enter(arrivals=list(arrivals)))

    def __getitem__(self, name):
        return self.state.members[name]

    def start(self):
        self.do(Start(waived=tuple(self.state.members)))
        return self

    def foes_phase(self):
        self.start().resolve()
        return self

    def attack(self, actor, *targets, **how):
        self.do(Declare(actor=actor, targets=targets, **how))
        return self

    def resolve(self, *faces):
        return self.do(Resolve(), *faces)

    def harm(self, victims, amount, *faces, kind=Harm.DAMAGE):
        members = (victims,) if isinstance(victims, str) else victims
        return self.do(DealHarm(members=members, amount=str(amount), kind=kind), *faces)

    def scores(self, name):
        sheet = self[name].sheet
        return sheet.hp, sheet.strength, sheet.control

    def rolled(self):
        """The sides of the dice against each victim of the last harm entries."""
        return [
            [die.sides for strike in event.facts["strikes"] for die in strike["dice"]]
            for event in self.told("harm")
        ]

    def awaited(self):
        return [prompt.actor for prompt in RULES.prompts(self.state) if prompt.awaited]


def ada_attacked_by(*attacks, ada=None, **settings):
    """Each attack is a thug's, and the foes are about to act."""
    foes = [brave(f"Thug {place}", each) for place, each in enumerate(attacks, 1)]
    return Stage(ada or pc(), *foes, **settings).foes_phase()
