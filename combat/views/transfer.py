"""Downloading a campaign, and uploading one."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Visitor, table_path
from characters.errors import explain
from characters.forms.receipts import receipt
from characters.models import Role
from characters.views.actions import done, refusals, signed_in
from characters.views.downloads import attachment
from combat.forms.transfer import ImportForm
from combat.rules.commands import Refused
from combat.services.transfer import export_campaign, import_campaign


@never_cache
@require_safe
def download(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    try:
        exported = export_campaign(visitor.campaign)
    except Refused as refusal:
        messages.error(request, explain(refusal))
        return redirect(visitor.route("campaign"))
    name = f"{slugify(visitor.campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}.fray.zip"
    return attachment(name, exported, "application/zip")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals(form, "file"):
            campaign = import_campaign(
                form.cleaned_data["file"], signed_in(request), receipt(request)
            )
            told = _(
                "The campaign is imported. Under People, give each player a link to their seat."
            )
            return done(request, told, campaign.get_absolute_url())
    context = {"form": form, "limit": settings.FRAY_MAX_UPLOAD_MB}
    return render(request, "transfer/import.html", context)


urlpatterns = [
    table_path("export/", download, "export", Role.GM),
    path("import/", upload, name="import"),
]
