"""Tells a form that is sent again from one that is new or altered."""

import hashlib

from django.http import HttpRequest


def receipt(request: HttpRequest) -> str:
    """A digest of who sent what where, or "" for a form without a `{% form_key %}`."""
    if "_key" not in request.POST:
        return ""
    sender = f"{request.user.pk} {request.META.get('CSRF_COOKIE')}"
    digest = hashlib.sha256(f"{sender} {request.get_full_path()} ".encode())
    digest.update(request.POST.urlencode().encode())
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()
