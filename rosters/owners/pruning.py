"""Deletes what nobody can reach any more."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session

from rosters.models import CardChange, CardSet, Import, Job, OwnedModel, Owner, SavedCard, StoredRoster, Usage
from rosters.owners.holdings import holding_nothing
from rosters.photos.store import let_go_of_card_photos, unkept
from rosters.rulesets import versions

COOKIE_DAYS = 400  # The most that browsers allow. Each day of use renews it.
UNDO_DAYS = 30  # For an import.


def prune(now: datetime) -> int:
    """A roster, frozen copy or event stays, however old, as its links still reach it."""
    an_hour_ago, yesterday = now - timedelta(hours=1), now - timedelta(days=1)
    browsers = Owner.objects.filter(user=None, recovery_digest=None)
    gone = browsers.filter(seen__lt=now.date() - timedelta(days=COOKIE_DAYS + 1))
    sharing = CardSet.objects.exclude(owner=None).values("owner")
    let_go_of_card_photos(now - timedelta(days=UNDO_DAYS))
    stale = (
        Session.objects.filter(expire_date__lt=now),
        StoredRoster.objects.past_saving(now),
        SavedCard.objects.filter(owner__in=gone).exclude(owner__in=sharing),
        CardChange.objects.filter(owner__in=gone),
        OwnedModel.objects.filter(owner__in=gone),
        Import.objects.filter(applied=None, created__lt=yesterday),
        Import.objects.filter(applied__lt=now - timedelta(days=UNDO_DAYS)),
        Job.objects.forgotten(now),
        holding_nothing(browsers.filter(seen__lt=yesterday.date(), acts_as=None)),
        unkept().filter(created__lt=an_hour_ago),  # An upload or an import may be under way.
        versions.unused().filter(created__lt=an_hour_ago),
        Usage.objects.filter(hour__lt=now.timestamp() // 3600),
    )
    return sum(rows.delete()[0] for rows in stale)
