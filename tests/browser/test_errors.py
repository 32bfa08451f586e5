def test_a_dead_link_gets_an_accessible_page_that_leads_to_signing_in(person, assert_accessible):
    page = person(phone=True)
    assert page.goto("/gm/0123456789ab/").status == 404
    assert_accessible(page)
    page.get_by_role("link", name="Sign in").click()
    page.wait_for_url("/signin/?next=/gm/0123456789ab/")
