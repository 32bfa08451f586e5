"""A question's key counts the GM's secret rolls, so no screen holds it."""

from tests.web.pressing import Screen

CALLS = {"liminal": ("save", {}), "npq": ("call_test", {"attribute": "will"})}


def test_a_player_answers_without_being_sent_the_key(group):
    player, (verb, fields) = group.players[0], CALLS[group.campaign.rules]
    group.campaign.seats.update(real_dice=True)
    group.gm.act(verb, members=group.foes(hidden=True)[0].id, **fields)
    group.gm.act(verb, members=player.character.key, **fields)
    [question] = group.now.position.pause.questions
    assert question.key not in player.screen()
    Screen(player).press("Enter dice", faces=[1] * len(question.sides))
    assert group.now.position.pause is None
