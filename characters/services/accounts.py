"""GM accounts. The owner is the superuser; every GM is staff with no model permissions."""

import secrets
from datetime import timedelta

from axes.utils import reset as lift_lockout
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from characters.models import Campaign, OneTimeLink, names
from characters.models.links import LinkGoneError, Purpose
from characters.services import people
from characters.services.signals import table_changed
from characters.services.transactions import writing
from characters.untranslated import UntranslatedError, gettext_noop

MAX_GM_NAME = 40
MAX_PASSWORD = 200
# Open sign-up pauses while the server has this many accounts less than an hour old.
MAX_SIGNUPS_PER_HOUR = 30


class NameTakenError(UntranslatedError):
    def __init__(self) -> None:
        super().__init__(gettext_noop("Another GM has that name. Choose a different one."))


def named(name: str) -> list[User]:
    """Nobody should have to remember the capitals or accents of a name.

    The exact spelling finds only its own account. Another may fit several, oldest first.
    """
    gms = User.objects.all()
    found = names.called(gms, User.normalize_username(name.strip()), "username")
    return list(names.picked(gms, found))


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


def invite_link(token: str = "") -> str:
    with writing():
        return OneTimeLink.issue(Purpose.NEW_GM, token)


def reset_link(user: User, token: str = "") -> str:
    """The path of a page that sets this GM's password. Earlier ones stop working."""
    with writing():
        OneTimeLink.objects.filter(purpose=Purpose.RESET, user=user).delete()
        return OneTimeLink.issue(Purpose.RESET, token, user=user)


def spend(link: OneTimeLink) -> None:
    """For a link whose only work is to let a browser in."""
    with writing():
        link.spend()


def withdraw_links(purpose: Purpose, campaign: Campaign | None = None) -> None:
    with writing(campaign):
        OneTimeLink.unused(purpose, campaign=campaign).delete()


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
    if link is None:
        _check_signup_rate()
    # Hashing takes a good part of a second, which no table should wait for.
    hashed = make_password(password)
    owner = link is not None and link.purpose == Purpose.OWNER
    campaign = link.campaign if link is not None else None
    with writing(campaign):
        if owner:
            _close_owner_links()
        elif link is not None:
            link.spend()
        user = _create(name, hashed, owner=owner)
        if campaign is not None:
            people.add_gm(campaign, user)
        return user


def set_password(user: User, password: str, link: OneTimeLink | None = None) -> None:
    """Signs the GM out everywhere, and ends their unused links into the account and to seats."""
    user.set_password(password)
    with writing():
        if link is not None:
            link.spend()
        user.save(update_fields=["password"])
        OneTimeLink.objects.filter(user=user).delete()
        lift_lockout(username=user.username)
    recheck_tables(user)


def rename(user: User, name: str) -> None:
    with writing():
        if name != user.username:
            _check_free(name, user)
        try:
            User.objects.filter(pk=user.pk).update(username=name)
        except IntegrityError:
            raise NameTakenError from None
    recheck_tables(user)


def recheck_tables(user: User) -> None:
    """Closes any table that this GM has open in a browser no longer signed in."""
    for campaign in Campaign.objects.filter(gms=user):
        with writing(campaign):
            table_changed.send(Campaign, campaign=campaign)


def _check_signup_rate() -> None:
    recent = User.objects.filter(date_joined__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= MAX_SIGNUPS_PER_HOUR:
        raise UntranslatedError(
            gettext_noop("Too many accounts were made in the last hour. Try again later.")
        )


def _close_owner_links() -> None:
    """Each start prints its own link. Locking them all lets only one of them make an owner."""
    links = OneTimeLink.objects.filter(purpose=Purpose.OWNER)
    if not list(links.order_by("pk").select_for_update()) or owner_exists():
        raise LinkGoneError
    links.delete()


def _check_free(name: str, own: User | None = None) -> None:
    """The database keeps only exact spellings apart, so new names queue at the oldest account."""
    list(User.objects.order_by("pk").select_for_update(no_key=True).values("pk")[:1])
    others = User.objects.exclude(pk=own.pk) if own else User.objects.all()
    if names.caseless(name) in map(names.caseless, others.values_list("username", flat=True)):
        raise NameTakenError


def _create(name: str, hashed: str, *, owner: bool = False) -> User:
    _check_free(name)
    try:
        with transaction.atomic():
            return User.objects.create(
                username=name, password=hashed, is_staff=True, is_superuser=owner
            )
    except IntegrityError:
        raise NameTakenError from None
