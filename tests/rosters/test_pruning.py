from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from rosters.models import Job, Owner, SavedCard, StoredRoster
from rosters.owners.pruning import prune
from tests.forms import accept
from tests.helpers import Saved, make_code, sign_up


def test_only_what_nobody_can_reach_is_pruned(warband, alice, bob):
    accept(sign_up(bob, "bob"))
    force = Saved(alice, "Game: Dark Age\nFaction: Brood\nGrist")
    alice.post(f"{force.edit_url}card/?model=Grist", {"points": "55", "do": "keep"})
    alice.post(f"{force.edit_url}delete/")
    Owner.objects.create(digest="holds nothing")
    Job.objects.create(title="Long ago")

    def left_after(days):
        prune(timezone.now() + timedelta(days=days))
        return [model.objects.count() for model in (Job, Owner, StoredRoster, Session, SavedCard)]

    assert [left_after(days) for days in (0, 3, 31, 366, 403)] == [
        [1, 4, 3, 1, 1],
        [0, 2, 3, 1, 1],
        [0, 2, 2, 1, 1],
        [0, 2, 2, 0, 1],
        [0, 2, 2, 0, 0],
    ]
    assert bob.get(warband.url).status_code == 200


def test_whoever_has_a_recovery_code_keeps_their_cards_however_long_they_stay_away(alice):
    alice.post("/cards/dark-age/card/", {"name": "Bane", "points": "50"})
    make_code(alice)
    prune(timezone.now() + timedelta(days=4000))
    assert SavedCard.objects.count() == 1
