import asyncio
from unittest.mock import Mock

from combat.live import relay
from combat.live.outbox import Outbox


def test_a_players_screen_is_sent_before_the_gms_is_drawn(monkeypatch):
    done = []

    def draw(now, visitor):
        done.append(f"draw {visitor.address}")
        return visitor.address

    async def send(message):
        done.append(f"send {message['text']}")

    async def push():
        table = relay.Relay(1)
        for visitor in (Mock(address="gm", seat=None), Mock(address="pia")):
            table.sockets.add(Outbox(visitor, "en", send, None))
        table.refresh()
        await table.pushed.wait()

    monkeypatch.setattr(relay, "screen", draw)
    monkeypatch.setattr(relay.situation, "current", Mock())
    asyncio.run(push())
    assert done == ["draw pia", "send pia", "draw gm", "send gm"]
