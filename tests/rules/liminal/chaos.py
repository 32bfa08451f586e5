"""Random casts, and random commands for them."""

from combat.rules.cast import Side
from combat.rules.liminal import commands as c
from combat.rules.liminal.sheet import Ability
from combat.rules.liminal.state import Action, Status
from combat.rules.rulings import AddCondition, Recast, Remove
from tests.rules.liminal.stage import someone, weapon

# What only the GM may know is spelt with these.
SECRET_WORD = "Zzyzx"
SECRET_NUMBER = 913


def cast(random):
    def fighter(name, word="", **rest):
        attacks = [
            weapon(
                random.choice(("d4", "d6", "d8+1", "d6+d6", "d12", "d6-2")),
                stress=random.random() < 0.4,
                blast=random.random() < 0.2,
                ignores_armour=random.random() < 0.1,
                note=word,
            )
            | {"name": f"{word}claw{place}"}
            for place in range(random.randint(0, 2))
        ]
        numbers = {name: random.randint(3, 16) for name in ("strength", "dexterity", "control")}
        numbers |= {"hp": random.randint(0, 6), "armour": random.randint(0, 2)}
        return someone(name, *attacks, **numbers | rest)

    party = [
        fighter(name, side=Side.PARTY, character=True, fallout=[{"number": random.randint(1, 20)}])
        for name in ("Ada", "Bo", "Cy")
    ]
    return [
        *party,
        fighter("Dog", side=Side.PARTY),
        fighter("Boss", strength=SECRET_NUMBER, leader=True, group=SECRET_WORD),
        fighter("Mob", detachment=True, group=SECRET_WORD),
        fighter("Rat", dexterity=SECRET_NUMBER),
        fighter("Bat", max_control=SECRET_NUMBER),
        fighter(f"{SECRET_WORD} foe", SECRET_WORD, hidden=True),
        fighter(f"{SECRET_WORD} ally", SECRET_WORD, hidden=True, side=Side.PARTY),
    ]


def declarations(random, state):
    """One for each combatant. Some will be refused."""
    ids = list(state.members)
    return [
        c.Declare(
            actor=actor,
            targets=tuple(random.sample(ids, random.choice((1, 1, 1, 1, 2)))),
            action=random.choice([Action.ATTACK] * 12 + list(Action)),
            impaired=random.random() < 0.1,
            enhanced=random.random() < 0.1,
            unclear=random.random() < 0.1,
            text=random.choice(("", "Leaps")),
        )
        for actor in ids
    ]


def aside(random, state):
    """Anything but a declaration or a resolution. It reveals no secret on purpose."""
    ids = list(state.members)
    one, some = random.choice(ids), tuple(random.sample(ids, 2))
    player = state.members[random.choice(("Ada", "Bo", "Cy"))]
    return random.choice(
        (
            c.DealHarm(members=some, kind=random.choice(list(c.Harm)), amount="d8"),
            c.CallSave(members=some, ability=random.choice(list(Ability)), fear=True),
            c.TakeFallout(actor=player.id),
            c.UseFallout(actor=player.id, number=player.sheet.fallout[0].number),
            c.PickWitnesses(member=player.id, members=some),
            c.Overrule(member=one, status=random.choice(list(Status))),
            c.Overrule(member=one, hp=random.randint(0, 5), aided=True),
            c.Overrule(member=player.id, owed=1),
            c.PassTime(minutes=random.choice((30, 59)), fatal=True),
            c.Rest(members=some, week=random.random() < 0.5, fatal=True),
            c.Swap(actor=player.id, first=Ability.STR, second=Ability.CTRL),
            Recast(member=player.id, away=random.random() < 0.3),
            AddCondition(member=one, name=SECRET_WORD, rounds=1, hidden=True),
            Remove(member=random.choice(("Rat", "Dog"))),
        )
    )


def commands(random, table):
    """A fight and its aftermath. `table.state` is read afresh before each command."""
    yield aside(random, table.state)
    yield c.Start()
    for _ in range(5):
        yield from random.sample(declarations(random, table.state), 5)
        yield aside(random, table.state)
        yield c.Resolve()
        yield aside(random, table.state)
    yield c.End()
    for _ in range(3):
        yield aside(random, table.state)
