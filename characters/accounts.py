"""GM accounts. The owner is the superuser; every GM is staff with no model permissions."""

import secrets

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from characters.models import Campaign, OneTimeLink
from characters.models.links import LinkGoneError, Purpose
from characters.signals import table_changed
from characters.writing import writing

MAX_GM_NAME = 40


class NameTakenError(Exception):
    """Another account has this name."""


def named(name: str) -> User | None:
    """Nobody should have to remember how they capitalised their name."""
    name = User.normalize_username(name.strip())
    exact = User.objects.filter(username=name).first()
    return exact or User.objects.filter(username__iexact=name).first()


def owner_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def owner_link() -> str | None:
    """The path of a page that creates the owner's account, or None once there is an owner."""
    with writing():
        return None if owner_exists() else OneTimeLink.issue(Purpose.OWNER)


def signin_link(user: User, campaign: Campaign) -> str:
    """The path of a page whose one button signs this GM in and opens the campaign's table."""
    with writing():
        return OneTimeLink.issue(Purpose.SIGN_IN, user=user, campaign=campaign)


def invite_link() -> str:
    with writing():
        return OneTimeLink.issue(Purpose.NEW_GM)


def reset_link(user: User) -> str:
    """The path of a page that sets this GM's password. Earlier ones stop working."""
    with writing():
        OneTimeLink.objects.filter(purpose=Purpose.RESET, user=user).delete()
        return OneTimeLink.issue(Purpose.RESET, user=user)


def demo_gm() -> User:
    """An ordinary GM who has no password, and gets in by `signin_link`."""
    with writing():
        number = User.objects.count() + 1
        while True:
            try:
                return _create(_("Demo GM %(number)d") % {"number": number}, make_password(None))
            except NameTakenError:
                number += 1 + secrets.randbelow(9)


def sign_up(name: str, password: str, link: OneTimeLink | None = None) -> User:
    """Create a GM, and spend the link that allows it. A co-GM's link also joins its campaign."""
    # Hashing takes a good part of a second, which no table should wait for.
    hashed = make_password(password)
    owner = link is not None and link.purpose == Purpose.OWNER
    with writing():
        if owner:
            _close_owner_links()
        elif link is not None:
            link.spend()
        user = _create(name, hashed, owner=owner)
        if link is not None and link.campaign is not None:
            link.campaign.gms.add(user)
        return user


def set_password(user: User, password: str, link: OneTimeLink | None = None) -> None:
    """Signs the GM out everywhere, and ends every unused link into the account."""
    user.set_password(password)
    with writing():
        if link is not None:
            link.spend()
        user.save(update_fields=["password"])
        OneTimeLink.objects.filter(user=user).delete()
    for campaign in Campaign.objects.filter(gms=user):
        with writing(campaign):
            table_changed.send(Campaign, campaign=campaign)


def _close_owner_links() -> None:
    """Each start prints its own link. Locking them all lets only one of them make an owner."""
    links = OneTimeLink.objects.filter(purpose=Purpose.OWNER)
    if not list(links.order_by("pk").select_for_update()) or owner_exists():
        raise LinkGoneError
    links.delete()


def _create(name: str, hashed: str, *, owner: bool = False) -> User:
    if named(name) is not None:
        raise NameTakenError
    try:
        with transaction.atomic():
            return User.objects.create(
                username=name, password=hashed, is_staff=True, is_superuser=owner
            )
    except IntegrityError:
        raise NameTakenError from None
