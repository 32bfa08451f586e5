"""A heartbeat goes to every table at once, so it must cost a quiet one nothing."""

from unittest.mock import Mock

from django.contrib.auth.models import User
from django.test import Client

from combat.live import sign_ins
from combat.live.relay import Relay


def sign_in(name):
    user, client = User.objects.create(username=name, password="hash"), Client()
    client.force_login(user)
    return sign_ins.SignIn(client.session.session_key, user.pk, user.password)


def test_only_a_table_whose_gm_has_lost_their_sign_in_is_read(db, django_assert_num_queries):
    held = [sign_in(name) for name in ("ada", "bea", "cleo")]
    User.objects.filter(username="bea").update(is_active=False)
    with django_assert_num_queries(2):
        ended = sign_ins.ended([*held, None])
    relays = [Relay(number) for number in range(len(held))]
    for relay, each in zip(relays, held, strict=True):
        relay.sockets, relay.refresh = {Mock(sign_in=each)}, Mock()
        relay.beat(relay.version, ended)
    assert [relay.refresh.called for relay in relays] == [False, True, False]
