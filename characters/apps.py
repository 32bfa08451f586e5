"""The app, and the admin that edits its stat blocks."""

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.translation import gettext_lazy as _


class CharactersConfig(AppConfig):
    default = True
    name = "characters"
    verbose_name = _("Stat blocks")


class FrayAdminConfig(admin_apps.SimpleAdminConfig):
    """Stands in for `django.contrib.admin`.

    It discovers no other app's admin, so users, groups and sign-in attempts are never listed.
    """

    default = False
    default_site = "characters.admin.site.FraySite"
