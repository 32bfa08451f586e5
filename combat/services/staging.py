"""Brings a prepared encounter to the table."""

from enum import StrEnum

from characters.access import Visitor
from characters.services.transactions import writing
from combat.models.encounters import Appearance, Encounter
from combat.rules.commands import Command, Refused, gettext_noop
from combat.rules.rulings import Enter
from combat.selectors import encounters
from combat.services import battlefield, party, restaging
from combat.services.history import History, changing
from combat.services.play import START, once
from combat.services.questions import refuse_if_paused


class Cue(StrEnum):
    START = "start"
    # The foes wait at the table, for a parley or an ambush.
    PLACE = "place"
    REINFORCE = "reinforce"


def stage(visitor: Visitor, encounter_key: str, cue: Cue, key: str = "") -> None:
    """All of it as one Undo, or raise Refused and change nothing. A repeated `key` does nothing."""
    campaign = visitor.campaign
    with writing(campaign):
        encounter = campaign.encounters.filter(key=encounter_key).first()
        if encounter is None:
            raise Refused(gettext_noop("That encounter has been deleted."))
        with once(visitor, key) as history:
            if history is None:
                return
            refuse_if_paused(history, visitor)
            _check_moment(history, cue)
            if cue is Cue.START:
                party.muster(history)
            placed = [] if cue is Cue.REINFORCE else encounters.standing(encounter, history.state)
            if placed and cue is Cue.PLACE:
                raise Refused(gettext_noop("That encounter is at the table already."))
            entrance = encounters.entrance(encounter)
            if not (entrance.arrivals or entrance.scene["rows"]):
                raise Refused(gettext_noop("That encounter is empty. Add foes to it first."))
            if placed:
                changes = restaging.changes(history, placed, entrance)
                _amend_and_start(history, visitor, encounter, changes)
                return
            history.run(entrance)
            _record(history, encounter)
        # The map reads the table as stored, and must be laid out before the fight starts.
        battlefield.deploy(encounter, entrance.arrivals)
        if cue is Cue.START:
            with changing(campaign, visitor.name) as history:
                # Undo goes back to before the foes, and its button names the start.
                history.head.stop_verb = START
                history.run(history.rules.command_type(START)(), stop=False)


def _check_moment(history: History, cue: Cue) -> None:
    if cue is Cue.REINFORCE and not history.state.fighting:
        raise Refused(gettext_noop("No fight is running. Start the encounter instead."))
    if cue is not Cue.REINFORCE and history.state.fighting:
        raise Refused(
            gettext_noop("A fight is running. End it, or send the encounter as reinforcements.")
        )


def _amend_and_start(
    history: History, visitor: Visitor, encounter: Encounter, changes: list[Command]
) -> None:
    for place, command in enumerate(changes):
        history.run(battlefield.consult(history, visitor, command), stop=place == 0)
        if isinstance(command, Enter):
            _record(history, encounter)
    if changes:
        history.head.stop_verb = START
    history.run(history.rules.command_type(START)(), stop=not changes)


def _record(history: History, encounter: Encounter) -> None:
    Appearance.objects.create(
        campaign=history.campaign,
        encounter=encounter,
        version=history.head.version,
        fight=encounters.fight_of(history.state),
        reinforcement=history.state.fighting,
        name=encounter.name,
        title=encounter.title,
    )
