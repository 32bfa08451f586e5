"""A long log is worded once, for the right reader, and within a budget."""

import pytest

from characters.services import pacing
from combat.screens import log, retelling
from combat.views import recaps

ROUTES = ("recaps/log/", "recaps/log/markdown/")


@pytest.fixture
def worded(monkeypatch):
    """Each log entry that is put into words from now on."""
    drawn, draw = [], log.draw
    monkeypatch.setattr(retelling, "_kept", retelling._Kept())
    monkeypatch.setattr(log, "draw", lambda *given: drawn.append(given) or draw(*given))
    return drawn


@pytest.mark.parametrize("route", ROUTES)
def test_only_new_steps_are_worded_and_once_for_all_who_read_the_same(liminal, worded, route):
    liminal.watcher.get(route)
    liminal.gm.act("say", text="Thunder")
    worded.clear()
    for person in (liminal.watcher, *liminal.players, liminal.watcher):
        assert "Thunder" in person.get(route).text
    assert len(worded) == 1


@pytest.mark.parametrize("route", ROUTES)
def test_what_is_kept_for_one_reader_or_language_reaches_no_other(liminal, route):
    pia, quin = liminal.players
    pia.act("say", text="Psst", to="gm")
    [hidden] = liminal.hidden
    readers = (liminal.gm, pia, quin, liminal.watcher)
    for _ in range(2):
        texts = [person.get(route).text for person in readers]
        assert ["Psst" in text for text in texts] == [True, True, False, False]
        assert [hidden in text for text in texts] == [True, False, False, False]
    assert "joins the party" in quin.get(route).text
    quin.client.cookies["django_language"] = "it"
    assert "joins the party" not in quin.get(route).text


@pytest.mark.parametrize("route", ROUTES)
def test_a_kept_log_follows_undo_and_redo(liminal, route):
    [foe] = liminal.foes(hidden=True)
    liminal.gm.act("recast", member=foe.id, hidden=False)
    for verb, stands in ((None, True), ("undo", False), ("redo", True)):
        if verb:
            liminal.gm.act(verb)
        assert (foe.name in liminal.watcher.get(route).text) == stands
        text = liminal.gm.get(route).text
        assert ("(undone)" in text or "step undone" in text) != stands


def test_what_is_kept_has_a_size(liminal, worded, monkeypatch):
    monkeypatch.setattr(retelling, "KEPT_BYTES", 300)
    first, count = liminal.gm.get(ROUTES[1]).text, len(worded)
    assert liminal.gm.get(ROUTES[1]).text == first
    assert len(worded) == 2 * count > 0


def test_watchers_spend_their_own_budget_and_get_another_each_minute(liminal, monkeypatch):
    monkeypatch.setattr(recaps, "SECONDS_A_MINUTE", 0.001)
    now = pacing.time.time()
    monkeypatch.setattr(pacing.time, "time", lambda: now)
    *_, reply = (liminal.watcher.get(ROUTES[1]) for _ in range(5))
    assert "Try again in a minute" in reply.text
    assert {liminal.watcher.get(route).status_code for route in (*ROUTES, "recaps/")} == {429}
    assert {each.get(ROUTES[1]).status_code for each in (liminal.gm, *liminal.players)} == {200}
    now += 60
    assert liminal.watcher.get(ROUTES[1]).status_code == 200
