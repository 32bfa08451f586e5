"""Whether the sign-ins that let GMs' sockets in still hold."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone


class SignIn(NamedTuple):
    """As a socket found it. `password` is the stored hash, whose change ends every session."""

    session: str
    user: int
    password: str


def ended(sign_ins: Iterable[SignIn | None]) -> set[SignIn]:
    """Two queries for any number, since a heartbeat asks about every table at once."""
    held = {each for each in sign_ins if each}
    if not held:
        return held
    stored = Session.objects.filter(pk__in={each.session for each in held})
    sessions = set(stored.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    active = User.objects.filter(pk__in={each.user for each in held}, is_active=True)
    passwords = dict(active.values_list("pk", "password"))
    return {
        each
        for each in held
        if each.session not in sessions or passwords.get(each.user) != each.password
    }
