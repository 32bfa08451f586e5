"""L20: when foes save CTRL or flee."""

from collections.abc import Collection, Sequence

from combat.rules.ask import Ask, Facts, Roll
from combat.rules.cast import Side, named
from combat.rules.commands import gettext_noop
from combat.rules.liminal.blows import Blow
from combat.rules.liminal.saves import Save, passes
from combat.rules.liminal.sheet import Ability
from combat.rules.liminal.state import Combatant, Group, State, Status
from combat.rules.liminal.status import become


def enrol(state: State, member: Combatant) -> None:
    """Put a combatant in the group they now belong to. A hidden foe joins when revealed."""
    for name, group in list(state.groups.items()):
        if member.id in group.joined:
            if member.side is Side.FOES and name == member.group:
                return
            _leave(state, name, member)
    if member.side is Side.FOES and not member.hidden:
        state.groups.setdefault(member.group, Group()).joined.append(member.id)


def regroup(state: State) -> None:
    """Between fights. Foes who fell or left in an earlier one count for nothing in the next."""
    state.groups = {}
    for member in state.members.values():
        if member.standing or member.character:
            enrol(state, member)


def strike_off(state: State, member: Combatant) -> None:
    """The GM clears a foe away. One who fell or fled still counts towards the group's size."""
    group = state.groups.get(member.group)
    if group is None or member.id not in group.joined:
        return
    if member.standing:
        _leave(state, member.group, member)
    elif member.casualty:
        group.cleared += 1


def casualties(state: State) -> set[str]:
    return {member.id for member in state.members.values() if member.casualty}


def immune(member: Combatant) -> bool:
    """PCs always are, and (L17) so is a creature written with CTRL 0."""
    return member.character or member.sheet.fearless or not member.sheet.max_control


def half(group: Group) -> int:
    """Of all who have joined, rounded up."""
    return (group.size + 1) // 2


def members_of(state: State, group: Group) -> list[Combatant]:
    return [state.members[each] for each in group.joined if each in state.members]


def check(state: State, fallen: Collection[str], blows: Sequence[Blow], ask: Ask, key: str) -> None:
    """After one resolution. `fallen` are those who were casualties before it."""
    for name, group in state.groups.items():
        members = members_of(state, group)
        if group.size == 1:
            # Should others join it later, this was the group's first casualty.
            group.first_fired |= any(each.casualty for each in members) or bool(group.cleared)
            trigger = _lone_trigger(group, blows)
        else:
            trigger = _group_trigger(group, members, fallen)
        if trigger:
            _save(state, members, trigger, ask, f"{key}/{group.joined[0]}", name)


def _lone_trigger(group: Group, blows: Sequence[Blow]) -> str:
    emptied = any(
        blow.victim.id == group.joined[0] and blow.hp_before > 0 == blow.hp_after for blow in blows
    )
    if group.lone_fired or not emptied:
        return ""
    group.lone_fired = True
    return "lone"


def _group_trigger(group: Group, members: Sequence[Combatant], fallen: Collection[str]) -> str:
    """Each trigger fires once, and two met together make one save."""
    down = [each for each in members if each.casualty]
    if all(each.id in fallen for each in down):
        return ""
    trigger = "" if group.first_fired else "first"
    group.first_fired = True
    if not group.half_fired and len(down) + group.cleared >= half(group):
        group.half_fired = True
        trigger = "half"
    return trigger


def _save(
    state: State, members: Sequence[Combatant], trigger: str, ask: Ask, key: str, name: str
) -> None:
    standing = [each for each in members if each.standing]
    tested = [each for each in standing if not immune(each)]
    if not tested:
        return
    leader = next((each for each in standing if each.leader and each.sheet.max_control), None)
    if state.settings.morale_die_each:
        dice = ask.rolls([_roll(each.id, [each], leader, ask, key) for each in tested])
    else:
        dice = ask.rolls([_roll("", tested, leader, ask, key)]) * len(tested)
    saves = []
    for member, rolled in zip(tested, dice, strict=True):
        score = (leader or member).sheet.control
        saves.append(Save(Ability.CTRL, rolled, score, passes(rolled[0].face, score)))
        if not saves[-1].passed:
            become(member, Status.FLED)
    if ask.quiet:
        return
    # Those who share a die and a score share a line of the log.
    lines: dict[tuple[int, int], tuple[Save, list[str]]] = {}
    for member, save in zip(tested, saves, strict=True):
        lines.setdefault((save.dice[0].face, save.score), (save, []))[1].append(member.name)
    fled = [each for each in tested if not each.standing]
    facts: Facts = {
        "trigger": trigger,
        "group": name,
        "leader": leader.name if leader else None,
        "lines": [{"save": save.facts(), "names": names} for save, names in lines.values()],
        "fled": [each.name for each in fled],
        "cast": [named(each) for each in fled or tested],
    }
    seen = [each for each in fled if not each.hidden]
    public: Facts = {"fled": [each.name for each in seen], "cast": [named(each) for each in seen]}
    ask.tell("morale", "L20", facts, public if seen else None)


def _roll(
    roller: str, tested: Sequence[Combatant], leader: Combatant | None, ask: Ask, key: str
) -> Roll:
    """The GM's die for a group, or one member's own. A player is not told a leader's CTRL."""
    facts: Facts = {}
    if not ask.quiet:
        facts = {"cause": "morale", "names": [] if roller else [each.name for each in tested]}
        scores = {(leader or each).sheet.control for each in tested}
        if len(scores) == 1 and not (roller and leader and not tested[0].knows(leader)):
            facts["score"] = scores.pop()
    secret = all(each.hidden for each in tested)
    return Roll(roller, gettext_noop("morale"), (20,), (key,), facts, secret)


def _leave(state: State, name: str, member: Combatant) -> None:
    """A split redraws the groups, but who goes in mid-fight was still one of their number."""
    group = state.groups[name]
    group.joined.remove(member.id)
    if state.fighting and member.group == name:
        group.departed += 1
    if not group.joined:
        del state.groups[name]
