"""L22: a short rest, and a week's care."""

from characters.games.liminal.limits import SCORES
from combat.rules.ask import Ask, Facts
from combat.rules.commands import Refused, gettext_noop
from combat.rules.liminal import clock
from combat.rules.liminal.commands import Rest
from combat.rules.liminal.saves import picked
from combat.rules.liminal.state import SLAIN, Combatant, State, Status
from combat.rules.liminal.status import HOUR, become, stop_dying

SHORT_SECONDS = 600
WEEK_SECONDS = 7 * 24 * HOUR


def can_rest(member: Combatant) -> bool:
    return member.status not in SLAIN and member.status is not Status.LOST


def rest(state: State, command: Rest, ask: Ask) -> None:
    resting = [each for each in picked(state, command.members, ask) if can_rest(each)]
    if not resting:
        raise Refused(gettext_noop("The dead and the lost do not recover."))
    seconds = WEEK_SECONDS if command.week else SHORT_SECONDS
    # L14: a rest cancels the hour of someone who has had aid. A week's care includes aid,
    # unless the GM lets the dying die.
    tended = [each for each in resting if each.aided or (command.week and not command.fatal)]
    if not command.fatal:
        clock.warn(state, seconds, [each.id for each in tended])
    for member in tended:
        stop_dying(member)
    clock.advance(state, seconds, ask, state.aside())
    resting = [each for each in resting if can_rest(each)]
    for member in resting:
        if not member.sheet.deprived:
            _recover(member, command.week)

    def told(members: list[Combatant]) -> Facts:
        return {
            "week": command.week,
            "names": [each.name for each in members if not each.sheet.deprived],
            "deprived": [each.name for each in members if each.sheet.deprived],
        }

    ask.tell("rest", "L22", told(resting), told([each for each in resting if each.open]))


def _recover(member: Combatant, week: bool) -> None:
    sheet = member.sheet
    sheet.hp = sheet.max_hp
    if not week:
        return
    for name in SCORES:
        sheet.set_score(name, sheet.maximum(name))
    sheet.critical, sheet.fatigue = False, 0
    member.shaken = member.weakened = False
    become(member, Status.STANDING)
