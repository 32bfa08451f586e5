import pytest

from combat.models import Step


def readers(group, text):
    people = {"gm": group.gm, "Pia": group.players[0], "Quin": group.players[1]}
    return {name for name, who in (people | {"tv": group.watcher}).items() if text in who.screen()}


def test_who_reads_what(liminal):
    liminal.players[0].act("say", text="aloud")
    liminal.players[0].act("say", text="psst", to="gm")
    liminal.gm.act("say", text="for-quin", to=liminal.players[1].visitor.seat.key)
    liminal.gm.act("say", text="7d13", to="gm")
    assert readers(liminal, "aloud") == {"gm", "Pia", "Quin", "tv"}
    assert readers(liminal, "psst") == {"gm", "Pia"}
    assert readers(liminal, "for-quin") == {"gm", "Quin"}
    assert readers(liminal, "7d13:") == {"gm"}


def test_secret_steps_do_not_push_public_ones_off_a_screen(liminal):
    liminal.players[0].act("say", text="aloud")
    for _ in range(14):
        liminal.gm.act("say", text="note", to="gm")
    assert "aloud" in liminal.watcher.screen()


def test_a_free_roll_keeps_and_sums(liminal):
    liminal.players[0].act("say", text="4d6kh3 + 2")
    facts = Step.objects.get(verb="say").events[0]["facts"]
    faces = sorted(each["die"][1] for each in facts["dice"])
    assert facts["total"] == sum(faces[1:]) + 2
    assert [each["die"][1] for each in facts["dice"] if each["dropped"]] == faces[:1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("d0", "sides"), ("999d6", "at most 100"), ("/roll it", "not dice"), ("x" * 501, "too long")],
)
def test_bad_dice_and_long_text_are_refused(liminal, text, reason):
    assert reason in liminal.players[0].refused("say", text=text)
