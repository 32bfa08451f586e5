from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from config import views

urlpatterns = [
    path("health/", views.health, name="health"),
    path("language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
]
