"""A small server's worth of people, each with a browser of their own."""

import re

from django.contrib.auth.models import User
from django.test import Client

from characters.models import Campaign, Seat
from characters.registry import default_rules

PASSWORD = "lantern moth cellar"


def make_gm(name, *, owner=False):
    return User.objects.create_user(name, password=PASSWORD, is_staff=True, is_superuser=owner)


def browser_of(person):
    client = Client()
    if isinstance(person, Seat):
        client.cookies[f"seat-{person.key}"] = person.secret
    else:
        client.force_login(person)
    return client


def shown_link(response):
    return re.search(r'value="http://[^/]+(/link/[\w-]+/)"', response.text)[1]


def opens(client, url):
    return client.get(url).status_code == 200


class Club:
    def __init__(self):
        self.owner, self.rival = make_gm("Olive", owner=True), make_gm("Rival")
        self.campaign = self.campaign_of(self.owner, "Night Shift")
        self.elsewhere = self.campaign_of(self.rival, "Elsewhere")
        self.seat = self.campaign.seats.create(name="Sam")
        self.character = self.campaign.sheet_kit.character.objects.create(
            campaign=self.campaign, name="Mara", is_character=True, seat=self.seat, in_party=True
        )
        self.url = self.campaign.get_absolute_url()
        self.people = f"{self.url}people/"
        self.player_page = f"{self.people}{self.seat.key}/"
        self.seat_page = f"{self.seat.get_absolute_url()}seat/"
        self.gm, self.player = browser_of(self.owner), browser_of(self.seat)

    @staticmethod
    def campaign_of(owner, name):
        campaign = Campaign.objects.create(owner=owner, name=name, rules=default_rules())
        campaign.gms.add(owner)
        return campaign

    def co_gm(self):
        self.campaign.gms.add(self.rival)
        return browser_of(self.rival)
