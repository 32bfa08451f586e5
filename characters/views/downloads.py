"""A reply that the browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(name: str, body: str | bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type, headers=headers)
