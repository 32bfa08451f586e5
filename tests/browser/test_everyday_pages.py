"""Every page of the admin, the sheets and the people fits its screen and passes axe."""

import pytest

from tests.browser.conftest import assert_accessible

pytestmark = pytest.mark.exhaustive

LONG = "W" * 80


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    clipped = "lists => lists.filter(list => list.scrollWidth > list.clientWidth).length"
    assert not page.locator(".results").evaluate_all(clipped)
    assert_accessible(page)


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role("main").get_by_role(role, name=name, exact=True).first.click()
    check(page)


def visit(page, url):
    assert page.goto(url).ok
    check(page)


@pytest.mark.parametrize(
    ("rules", "phone", "scheme"), [("liminal", True, "light"), ("npq", False, "dark")]
)
def test_the_admin(demo, open_gm, join, rules, phone, scheme):
    links = demo(rules)
    gm = open_gm(links, phone=phone, color_scheme=scheme)
    join(links, LONG).close()
    gm.goto("/admin/")
    follow(gm, "Characters")
    gm.locator("#result_list tbody a").first.click()
    gm.locator("[name=name]").fill(LONG)
    follow(gm, "Save and continue editing", "button")
    follow(gm, "History")
    follow(gm, "Stat blocks")
    follow(gm, "Creatures")
    gm.locator("#action-toggle").check()
    gm.get_by_label("Action:").select_option("delete_selected")
    follow(gm, "Go", "button")
    gm.get_by_role("link", name="Cancel").click()
    follow(gm, "Add a stat block")
    gm.locator("[name=name]").fill(LONG)
    gm.get_by_role("button", name="Save and continue editing").click()
    follow(gm, "Copy to another campaign", "button")


@pytest.mark.parametrize(
    ("rules", "scheme"),
    [("liminal", "dark"), ("npq", "light")],
)
def test_a_players_pages(demo, join, rules, scheme):
    phone = join(demo(rules), LONG, color_scheme=scheme)
    visit(phone, f"{phone.url}party/")
    follow(phone, "Create a character")
    phone.go_back()
    follow(phone, "Edit")
    phone.get_by_label("Name").first.fill(LONG)
    follow(phone, "Save", "button")


def test_accounts_and_people(demo, open_gm, join, person):
    links = demo("liminal")
    door = person(phone=True)
    for url in (links["gm"], "/", "/signin/", "/about/"):
        visit(door, url)
    gm, player = open_gm(links, phone=True, color_scheme="dark"), join(links, LONG)
    table = gm.url
    gm.goto(f"{table}campaign/")
    gm.get_by_label("Campaign name").fill(LONG)
    follow(gm, "Change the name", "button")
    for url in ("/", "/account/", f"{table}party/", f"{table}people/"):
        visit(gm, url)
    follow(gm, "Manage")
    follow(gm, "Make a seat link", "button")
    visit(door, gm.get_by_label("Link", exact=True).input_value())
    visit(player, f"{player.url}seat/")
