"""A campaign's export, brought in through the import page."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from characters.access import as_gm
from characters.models import Campaign
from characters.services import accounts
from tests.tables import Person


def upload(file):
    """As another GM. Returns the reply, and that GM at the new table if there is one."""
    user, client = accounts.demo_gm(), Client()
    client.force_login(user)
    reply = client.post("/import/", {"file": SimpleUploadedFile("a.zip", file)})
    campaign = Campaign.objects.filter(owner=user).first()
    return reply, campaign and Person(as_gm(campaign, user), client)
