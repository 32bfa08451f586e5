"""Lets a socket in, and hands it to its table's relay."""

from urllib.parse import parse_qs, urlsplit

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import Http404

from characters import access
from combat.live.hub import hub
from combat.live.outbox import Outbox
from combat.live.relay import in_thread
from combat.live.sign_ins import SignIn


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    # No such alias, so no channel of its own: the hub listens for every socket.
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


class TableConsumer(NoSuchSocket):
    outbox: Outbox | None = None

    async def connect(self) -> None:
        scope, place = self.scope, self.scope["url_route"]["kwargs"]
        try:
            visitor = await in_thread(
                lambda: access.admit(place["address"], scope["user"], scope["cookies"])
            )
        except Http404:
            await self.close()
            return
        sign_in = self._sign_in() if visitor.gm else None
        outbox = Outbox(visitor, self._language(), self.base_send, sign_in)
        if not self._same_origin() or not hub().has_room(visitor.campaign.pk, outbox):
            await self.close()
            return
        await self.accept()
        self.outbox = outbox
        hub().add(visitor.campaign.pk, outbox)

    async def disconnect(self, code: int) -> None:
        if self.outbox:
            hub().remove(self.outbox.visitor.campaign.pk, self.outbox)

    def _language(self) -> str:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        wanted = query.get("language", [""])[0]
        return str(wanted if wanted in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE)

    def _same_origin(self) -> bool:
        """A browser always sends Origin. Other clients carry no cookie that is not their own."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin")
        if origin is None:
            return True
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        public = urlsplit(settings.FRAY_PUBLIC_URL or "")
        allowed = [f"{scheme}://{headers.get(b'host')}"]
        return origin in (allowed + [f"{public.scheme}://{public.netloc}"] * bool(public.netloc))

    def _sign_in(self) -> SignIn:
        user = self.scope["user"]
        return SignIn(self.scope["session"].session_key, user.pk, user.password)
