from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from config import errors
from config.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
