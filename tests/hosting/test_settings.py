"""What a host types, in the environment and as flags."""

import os
import socket
import stat
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from config import environment
from config.hosting import lan, server


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Fray.Example.org/", "https://fray.example.org"),
        ("https://fray.example.org:443", "https://fray.example.org"),
        (" http://localhost:8000 ", "http://localhost:8000"),
        ("https://[::1]:8443", "https://[::1]:8443"),
        ("https://mêlée.example", "https://xn--mle-cmad.example"),
    ],
)
def test_an_address_is_read_as_a_browser_would_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("ADDRESS", typed)
    assert environment.origin("ADDRESS") == origin


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (environment.origin, "fray.example.org"),
        (environment.origin, "https://example.org/fray"),
        (environment.origin, "https://example.org:port"),
        (environment.origin, "https://my table.example"),
        (environment.switch, "perhaps"),
        (lambda name: environment.limit(name, 5), "0"),
        (lambda name: environment.limit(name, 5), "many"),
    ],
)
def test_a_bad_value_is_named(monkeypatch, read, typed):
    monkeypatch.setenv("SETTING", typed)
    with pytest.raises(ImproperlyConfigured, match=f"SETTING must.*{typed}"):
        read("SETTING")


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    assert os.name == "nt" or stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_the_rooms_network_comes_before_containers_and_vpns(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1", ("::1", 0, 0)),
        adapter("virbr0", "192.168.122.1"),
        adapter("eth0", "169.254.3.3"),
        adapter("wlan0", "10.0.0.7"),
    ]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    assert lan.addresses() == ["10.0.0.7", "192.168.122.1"]


def test_a_port_in_use_is_refused_with_the_remedy():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CommandError, match=r"already in use.*--port"),
    ):
        server.serve(taken.getsockname()[1], 1, lan=False)


def test_several_workers_without_redis_are_refused_with_the_reason():
    with pytest.raises(CommandError, match="need Redis"):
        server.serve(0, 2, lan=False)
