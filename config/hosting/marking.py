"""Lets a page tell Fray's replies from those of a proxy or tunnel that cannot reach it."""

from django.http import HttpRequest, HttpResponse

from config.hosting.bodies import View


def mark_as_ours(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["X-Fray"] = "1"
        return response

    return middleware
