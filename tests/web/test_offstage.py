"""A campaign is imported and deleted in short transactions, and nobody sees it half made."""

from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from itertools import pairwise

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.http import Http404
from django.utils import timezone

from characters.models import Campaign, OneTimeLink
from characters.models.links import Purpose
from characters.services import belongings, campaigns, offstage, pacing
from combat import services
from combat.models import Step
from combat.rules.rulings import Recast
from combat.services.transfer import import_campaign
from tests.web.importing import upload
from tests.web.maps import prepare


def stored():
    return {each.model: each.model._base_manager.count() for each in belongings.belongings()}


@pytest.fixture
def after_each_batch(monkeypatch):
    """Takes a function, and calls it with the number of each short transaction as that ends."""
    batch = pacing.batch

    def install(look):
        ended = []

        @contextmanager
        def watched():
            with batch():
                yield
            ended.append(True)
            look(len(ended))

        monkeypatch.setattr(pacing, "batch", watched)

    return install


def test_an_import_is_stored_a_little_at_a_time_and_shown_when_whole(
    liminal, after_each_batch, monkeypatch
):
    file, gm = liminal.gm.get("export/").content, liminal.gm.client
    monkeypatch.setattr(belongings, "ROWS_AT_ONCE", 10)
    sizes, listed = [sum(stored().values())], []

    def look(_number):
        sizes.append(sum(stored().values()))
        if new := Campaign._base_manager.exclude(lease=None).first():
            listed.append(list(liminal.user.campaigns.all()))
            if len(listed) == 5:
                ways = (new.get_absolute_url(), f"/watch/{new.watch_secret}/")
                assert {gm.get(way).status_code for way in ways} == {404}
                assert gm.get("/").context["running"] == [liminal.campaign]

    after_each_batch(look)
    copy = import_campaign(BytesIO(file), liminal.user)
    assert len(listed) > 5
    assert all(each == [liminal.campaign] for each in listed)
    assert max(now - was for was, now in pairwise(sizes)) == 10
    assert sizes[-1] == 2 * sizes[0]
    assert gm.get(copy.get_absolute_url()).status_code == 200


def test_an_import_that_fails_midway_keeps_nothing(liminal, after_each_batch):
    file, before = liminal.gm.get("export/").content, stored()

    def fail(number):
        if number == 6:
            assert stored() != before
            raise OperationalError("database or disk is full")

    after_each_batch(fail)
    with pytest.raises(OperationalError):
        import_campaign(BytesIO(file), liminal.user)
    assert stored() == before


def test_an_import_that_another_server_gave_up_on_says_so(liminal, after_each_batch):
    file, before = liminal.gm.get("export/").content, stored()
    after_each_batch(lambda number: number == 4 and offstage.clear_at_start(alone=True))
    reply, gm = upload(file)
    assert reply.context["form"].errors["file"][0].startswith("The import was interrupted")
    assert (gm, stored()) == (None, before)


def test_a_double_tap_on_two_workers_imports_once(liminal, after_each_batch):
    file, before, made = liminal.gm.get("export/").content, stored(), []

    def tap():
        made.append(import_campaign(BytesIO(file), liminal.user, "one form"))

    after_each_batch(lambda number: number == 4 and tap())
    tap()
    assert made[0] == made[1]
    assert stored() == {model: 2 * count for model, count in before.items()}


def test_the_limit_on_campaigns_holds_at_the_end_of_an_import(
    liminal, after_each_batch, monkeypatch
):
    file, before = liminal.gm.get("export/").content, stored()
    after_each_batch(lambda number: monkeypatch.setattr(campaigns, "MAX_CAMPAIGNS", 1))
    reply = liminal.gm.client.post("/import/", {"file": SimpleUploadedFile("a.zip", file)})
    assert "which is the limit" in reply.text
    assert stored() == before


def test_a_start_clears_what_no_running_server_can_be_building(liminal):
    Campaign.objects.update(lease=timezone.now() + timedelta(minutes=1))
    before = stored()
    offstage.clear_at_start(alone=False)
    assert stored() == before
    offstage.clear_at_start(alone=True)
    assert not any(stored().values())


def test_a_deleted_campaign_is_gone_for_all_before_its_rows_are(group, after_each_batch):
    prepare(group)
    campaign, foe = group.campaign, group.foes()[0]
    OneTimeLink.issue(Purpose.SEAT_MOVE, seat=group.players[0].visitor.seat)

    def fail(number):
        if number == 2:
            raise OperationalError("database or disk is full")

    after_each_batch(fail)
    assert group.gm.post("campaign/", action="delete", confirm=campaign.name).url == "/"
    assert Step.objects.exists()
    for person in (group.gm, group.watcher, group.players[0]):
        assert person.get().status_code == 404
        assert campaign.key not in person.client.get("/").text
    assert group.players[0].visitor.key not in group.players[0].client.get("/").text
    assert group.watcher.client.get(group.invite).status_code == 404
    assert not OneTimeLink.objects.exists()
    # A command that was let in just before.
    with pytest.raises(Http404):
        services.perform(group.gm.visitor, Recast(member=foe.id, name="Too late"))
    offstage.clear_at_start(alone=False)
    assert not any(stored().values())


def test_deleting_takes_a_few_rows_at_a_time_and_nobody_elses(
    liminal, after_each_batch, monkeypatch
):
    prepare(liminal)
    before = stored()
    _, gm = upload(liminal.gm.get("export/").content)
    monkeypatch.setattr(belongings, "ROWS_AT_ONCE", 10)
    sizes = [sum(stored().values())]
    after_each_batch(lambda _number: sizes.append(sum(stored().values())))
    campaigns.delete(gm.visitor.campaign)
    assert max(was - now for was, now in pairwise(sizes)) == 10
    assert stored() == before
    assert liminal.players[0].get().status_code == 200
