"""Deletes what nobody can reach any more."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session

from rosters.access import COOKIE_DAYS
from rosters.models import CardChange, Job, OwnedModel, Owner, SavedCard, StoredRoster, Usage
from rosters.photos.keeping import unkept

HOLDINGS = ("owned", "rosters", "cards", "frozen", "own_events", "events", "entries", "other_lists")
KEPT_FOR_LATER = ("rulesets", "own_rulesets", "card_changes", "card_sets", "miniatures", "battles")


def prune(now: datetime) -> int:
    """A roster, frozen copy or event stays, however old, as its links still reach it."""
    browsers = Owner.objects.filter(user=None)
    gone = browsers.filter(seen__lt=now.date() - timedelta(days=COOKIE_DAYS + 1))
    empty = browsers.filter(seen__lt=now.date() - timedelta(days=1), **dict.fromkeys(HOLDINGS + KEPT_FOR_LATER))
    stale = (
        Session.objects.filter(expire_date__lt=now),
        StoredRoster.objects.past_saving(now),
        SavedCard.objects.filter(owner__in=gone, owner__card_sets=None),
        CardChange.objects.filter(owner__in=gone),
        OwnedModel.objects.filter(owner__in=gone),
        empty,
        unkept().filter(created__lt=now - timedelta(hours=1)),  # An upload or an import may be under way.
        Job.objects.forgotten(now),
        Usage.objects.filter(hour__lt=now.timestamp() // 3600),
    )
    return sum(rows.delete()[0] for rows in stale)
