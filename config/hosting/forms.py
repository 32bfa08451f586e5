"""The server's side of static/js/forms.js, which sends a page's form without leaving the page."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from config.errors import FORM_HEADER
from config.hosting.bodies import View


def answer_script(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        asked = request.headers.get(FORM_HEADER)
        if asked == "knock":
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        response = get_response(request)
        if asked and response.has_header("Location"):
            # A script that followed the redirect would use up the next page's messages.
            response.status_code = HTTPStatus.NO_CONTENT
        return response

    return middleware
