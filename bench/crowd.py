"""Whether pages stay as fast on a site that stores 100,000 rosters."""

import statistics
from pathlib import Path

from bench import lists
from harness.databases import fresh_database
from harness.server import Browser, Server
from rosters.formats.roster_json import dump

ROSTERS = 100_000
FILL = f"""
from rosters.models import Owner, Revision, StoredRoster
from django.db import connection
like = Revision.objects.first()
for _ in range({ROSTERS // 5000}):
    owners = Owner.objects.bulk_create(Owner() for _ in range(1000))
    rosters = StoredRoster.objects.bulk_create(StoredRoster(owner=owners[n % 1000]) for n in range(5000))
    Member = StoredRoster.members.through
    Member.objects.bulk_create(Member(storedroster=r, owner=r.owner) for r in rosters)
    Revision.objects.bulk_create(Revision(roster=r, number=1, document=like.document) for r in rosters)
"""


def slowdown(folder: Path, rounds: int) -> dict[str, float]:
    """For each page, its median on a crowded site over its median on an empty one."""
    documents = [dump(lists.warband(seed).roster) for seed in range(10)]
    with (
        fresh_database() as first,
        fresh_database() as second,
        Server(folder / "empty", DATABASE_URL=first) as empty,
        Server(folder / "crowded", DATABASE_URL=second) as crowded,
    ):
        browsers = [Browser(empty), Browser(crowded)]
        ids = [[browser.store(document)["id"] for document in documents] for browser in browsers]
        crowded.run("manage", "shell", "-c", FILL).check_returncode()
        browsers[0].connection.close()
        browsers[1].connection.close()
        ratios = {}
        for name, path in (("My rosters", "/rosters/"), ("Share page", "/r/{}/")):
            seconds: list[list[float]] = [[], []]
            for number in range(rounds):
                for browser, own, times in zip(browsers, ids, seconds, strict=True):
                    answer = browser.get(path.format(own[number % len(own)]))
                    assert answer.status == 200
                    times.append(answer.seconds)
            ratios[name] = statistics.median(seconds[1]) / statistics.median(seconds[0])
        return ratios
