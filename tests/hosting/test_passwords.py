"""The limits on passwords from one address, and their taking turns."""

import asyncio
from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from characters.services import accounts
from config.hosting.turns import in_turn

CLUB = "192.0.2.1"
NEW = "a long and unusual phrase"


@pytest.fixture
def hashes(db, settings, monkeypatch):
    """Every password hashed from now on. Ada has an account, and the limits are small."""
    settings.FRAY_WRONG_PASSWORDS, settings.FRAY_PASSWORDS = 4, 10
    User.objects.create_user("ada", password="right")
    seen, encode = [], MD5PasswordHasher.encode
    monkeypatch.setattr(
        MD5PasswordHasher, "encode", lambda *given: seen.append(given[1]) or encode(*given)
    )
    return seen


def post(path, address=CLUB, **form):
    return Client(REMOTE_ADDR=address).post(path, form)


def sign_in(name, password, address=CLUB):
    return post("/signin/", address, username=name, password=password).status_code


def pause():
    assert [sign_in(f"stranger{number}", "wrong") for number in range(5)] == [200] * 4 + [429]


def test_wrong_passwords_under_any_names_pause_the_address_before_hashing(hashes):
    for number in range(4):
        assert sign_in("ada", "right") == 302
        assert sign_in("ada" if number % 2 else f"stranger{number}", "wrong") == 200
    hashes.clear()
    refused = post("/signin/", username="ada", password="right")
    assert (refused.status_code, hashes) == (429, [])
    assert "Try again in 15 minutes" in refused.text
    assert 890 < int(refused["Retry-After"]) <= 900
    assert sign_in("ada", "right", "192.0.2.2") == 302


def test_a_pause_ends_with_time_or_with_axes_reset(hashes):
    pause()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=15))
    pause()
    call_command("axes_reset", stdout=StringIO())
    assert sign_in("ada", "right") == 302


def test_a_password_link_works_during_a_pause(hashes):
    pause()
    assert post(accounts.reset_link(User.objects.get()), password=NEW).status_code == 302


def test_one_forgetful_gm_does_not_pause_the_room(hashes, settings):
    settings.FRAY_WRONG_PASSWORDS = settings.AXES_FAILURE_LIMIT + 1
    for _ in range(12):
        sign_in("bea", "wrong")
    assert sign_in("ada", "right") == 302


def test_ipv6_is_counted_by_network(hashes):
    statuses = [sign_in(f"stranger{n}", "wrong", f"2001:db8::{n + 1}") for n in range(5)]
    assert statuses[-1] == 429
    assert sign_in("ada", "right", "2001:db8:0:1::1") == 302


@pytest.mark.parametrize("route", ["signin", "admin", "signup", "link", "guess", "change"])
def test_no_route_hashes_without_limit(hashes, settings, route):
    settings.FRAY_OPEN_SIGNUP = True
    ada = {"username": "ada", "password": NEW}
    path, form = {
        "signin": ("/signin/", ada | {"password": "right"}),
        "admin": ("/admin/login/", ada),
        "signup": ("/signup/", ada),
        "link": (accounts.invite_link(), ada),
        "guess": ("/account/", {"action": "password", "current": "wrong"}),
        "change": ("/account/", {"action": "password", "current": NEW, "password": NEW}),
    }[route]
    client = Client(REMOTE_ADDR=CLUB)
    if path == "/account/":
        accounts.set_password(User.objects.get(), NEW)
        client.force_login(User.objects.get())
        hashes.clear()
    for _ in range(14):
        client.post(path, form)
    assert len(hashes) <= settings.FRAY_PASSWORDS


def test_forms_take_turns_by_address_and_a_stalled_link_holds_none():
    served, inside = [], []

    async def pages(scope, receive, send):
        await receive()
        inside.append(scope)
        await asyncio.sleep(0)
        served.append((scope["client"][0], len(inside)))
        inside.pop()
        await send({})

    async def arrived(*_):
        return {"type": "http.request"}

    async def never(*_):
        await asyncio.Event().wait()

    def visit(address, receive=arrived, send=arrived):
        scope = {"method": "POST", "path": "/signin/", "client": (address, 1)}
        return asyncio.create_task(in_turn(pages, scope, receive, send))

    async def burst():
        stalled = [visit(CLUB, receive=never), visit(CLUB, send=never)]
        async with asyncio.timeout(10):
            await asyncio.gather(*[visit(CLUB) for _ in range(5)], visit("192.0.2.2"))
        assert not any(task.done() for task in stalled)

    asyncio.run(burst())
    assert served == [(CLUB, 1), ("192.0.2.2", 1), *[(CLUB, 1)] * 5]
