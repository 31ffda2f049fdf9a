from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from rosters.models import Job, Owner, SavedCard, StoredRoster
from rosters.pruning import prune
from tests.helpers import Saved


def test_only_what_nobody_can_reach_is_pruned(warband, alice, bob):
    bob.post("/account/sign-up/", {"username": "bob", "password1": "plasma-gun-9", "password2": "plasma-gun-9"})
    force = Saved(alice, "Game: Dark Age\nFaction: Brood\nGrist")
    alice.post(f"{force.edit_url}card/?model=Grist", {"points": "55", "do": "keep"})
    alice.post(f"{force.edit_url}delete/")
    Owner.objects.create(digest="holds nothing")
    Job.objects.create(title="Long ago")

    def left_after(days):
        prune(timezone.now() + timedelta(days=days))
        return [model.objects.count() for model in (Job, Owner, StoredRoster, Session, SavedCard)]

    assert [left_after(days) for days in (0, 3, 31, 366, 403)] == [
        [1, 3, 3, 1, 1],
        [0, 2, 3, 1, 1],
        [0, 2, 2, 1, 1],
        [0, 2, 2, 0, 1],
        [0, 2, 2, 0, 0],
    ]
    assert bob.get(warband.url).status_code == 200
