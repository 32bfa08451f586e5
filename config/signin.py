"""Sign-in by password, throttled by django-axes."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from characters.lookups import Lookup

_USER = Lookup(lambda: User.objects.filter(pk=1))


class ThrottledBackend(AxesStandaloneBackend, ModelBackend):
    """Both in one, so that `login(request, user)` need not name a backend."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> Any:
        if request is not None:
            # Raises PermissionDenied when this name is locked out at this address.
            AxesStandaloneBackend.authenticate(self, request, username, password, **credentials)
        return ModelBackend.authenticate(self, request, username, password, **credentials)

    def get_user(self, user_id: int) -> User | None:
        user = _USER.first(user_id)
        return user if user and self.user_can_authenticate(user) else None
