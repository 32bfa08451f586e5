"""The chat box."""

from playwright.sync_api import expect


def test_lines_a_refusal_and_a_whisper(demo, open_gm, join):
    links = demo("npq")
    gm, phone = open_gm(links), join(links, "Pia")
    box = phone.locator("#talk-text")
    expect(gm.locator("[data-online]")).to_have_count(1)
    gm.evaluate("void (Idiomorph.morph = () => { throw new Error('Chat morphed the table.'); })")

    box.fill("/w gm one")
    phone.keyboard.press("Shift+Enter")
    phone.keyboard.type("two")
    phone.keyboard.press("Enter")
    expect(gm.locator("#log .entry").first).to_contain_text("one\ntwo", use_inner_text=True)
    expect(box).to_have_value("")
    assert gm.evaluate("fray.version()") == phone.evaluate("fray.version()")

    for text, reason in (("word " * 400 + "end", "2000"), ("/wisper gm three", "no command")):
        phone.keyboard.insert_text(text)
        phone.keyboard.press("Enter")
        expect(phone.locator("#notice")).to_contain_text(reason)
        expect(box).to_have_value(text)
        box.clear()
    expect(gm.locator("#log .entry").first).to_contain_text("two")
