"""Several people enter real dice at once."""

from playwright.sync_api import expect

from tests.browser.conftest import carry_on
from tests.remote import Remote


def test_a_digit_stays_with_its_combatant_when_another_die_comes_in(server, demo, person):
    links = demo("liminal")
    gm = Remote.gm(server, links)
    players = [Remote.player(server, links, name) for name in ("Pia", "Quin", "Rue")]
    gm.post(gm.url + "people/", {"action": "real-dice"})
    gm.act("save", members=[each.character for each in players])
    page = carry_on(gm, person())
    fields = page.locator("#questions [name=faces]")
    first = page.locator("#questions [name=question]").first.input_value()
    fields.nth(1).press("1")
    players[0].act("answer", question=first, faces=3)
    expect(fields).to_have_count(2)
    page.keyboard.type("7")
    assert [each.input_value() for each in fields.all()] == ["17", ""]
    for each in players:
        each.http.close()
