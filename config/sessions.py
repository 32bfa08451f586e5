"""Django's database sessions, read through a `Lookup`: each of a GM's commands reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from characters.lookups import Lookup

_SESSION = Lookup(lambda: Session.objects.filter(session_key="-"))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        found = key.isalnum() and _SESSION.first(key)
        if found and found.expire_date > timezone.now():
            return self.decode(found.session_data)
        return super().load()
