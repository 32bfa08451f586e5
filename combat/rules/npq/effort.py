"""N5, N6 and N8: the approach, its pool, and paying from it."""

from combat.rules.commands import Refused, gettext_noop
from combat.rules.npq.sheet import Attribute, Sheet
from combat.rules.npq.state import Approach, Combatant


def pool_of(sheet: Sheet, approach: Approach) -> int:
    """N5: the sum of both scores. An extra states its pool."""
    if sheet.extra:
        return sheet.pool
    return sheet.score(approach.attribute) + sheet.score(approach.second)


def chosen_approach(member: Combatant, attribute: Attribute | None, second: str) -> Approach:
    if attribute is None:
        return member.part.approach
    if second == attribute:
        raise Refused(gettext_noop("Pick a skill or a different attribute to go with it."))
    return Approach(attribute, second)


def surcharge(member: Combatant, skill: str) -> int:
    """N6: 1 more effort for a skill that is not the approach's."""
    part = member.part
    if not skill or skill == part.approach.second or member.sheet.extra:
        return 0
    return int(skill.casefold() not in map(str.casefold, (part.approach.second, *part.allowed)))


def require(member: Combatant, price: int) -> None:
    """N8: effort never goes below 0."""
    if price > member.part.effort:
        raise Refused(
            gettext_noop("That costs %(price)s effort in all, with only %(left)s left."),
            price=price,
            left=member.part.effort,
        )


def pay(member: Combatant, price: int) -> None:
    require(member, price)
    member.part.effort -= price


def refill(member: Combatant) -> None:
    """N8: nothing carries over. N18: the reflex parry returns."""
    part = member.part
    part.pool = part.effort = pool_of(member.sheet, part.approach)
    part.reflex_used = False


def effort_dice(points: int, flat: bool) -> tuple[tuple[int, ...], int]:
    """N14 and N16: the dice and the flat bonus that some effort buys."""
    return ((), points) if flat else ((6,) * points, 0)
