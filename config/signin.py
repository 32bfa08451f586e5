"""Sign-in by password, throttled by django-axes."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest


class ThrottledBackend(AxesStandaloneBackend, ModelBackend):
    """Both in one, so that `login(request, user)` need not name a backend."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: object,
    ) -> Any:
        if request is not None:
            # Raises PermissionDenied when this name is locked out at this address.
            AxesStandaloneBackend.authenticate(self, request, username, password, **credentials)
        return ModelBackend.authenticate(self, request, username, password, **credentials)
