"""Rosters as a list of them shows each."""

from typing import NamedTuple

from factions.catalogue import Catalogue
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.formats import roster_json
from rosters.lists import store
from rosters.lists.searching import mentions
from rosters.models import Owner, Revision, RevisionQuerySet, RosterQuerySet, StoredRoster
from rosters.rulesets.games import library

OFFERED = 50


class Summary(NamedTuple):
    revision: Revision
    report: Report | None  # None if its game or faction is no longer on this site.


def summary(revision: Revision) -> Summary:
    try:
        return Summary(revision, store.report_of(revision))
    except RosterError:
        return Summary(revision, None)


def newest_first(rosters: RosterQuerySet) -> RevisionQuerySet:
    return Revision.objects.current().filter(roster__in=rosters).order_by("-created", "-pk")


def summaries(rosters: RosterQuerySet, most: int) -> list[Summary]:
    return [summary(revision) for revision in newest_first(rosters)[:most]]


def rules_of(roster: Roster) -> Catalogue | None:
    return library().ruleset(roster.ruleset) if roster.ruleset else library().get(roster.game)


def matching(rosters: RosterQuerySet, query: str, game: str, faction: str = "") -> list[Revision]:
    found = []
    for revision in newest_first(rosters):
        roster = roster_json.load(revision.document)
        is_meant = game in ("", roster.game) and faction in ("", roster.faction)
        if is_meant and (not query or mentions(rules_of(roster), roster, query, revision.roster.folder)):
            found.append(revision)
    return found


def to_choose_from(owner: Owner | None, game: str = "") -> list[tuple[str, Report]]:
    """The player's latest rosters, each with its share link."""
    found = map(summary, matching(StoredRoster.objects.live().held_by(owner), "", game)[:OFFERED])
    return [(revision.roster.get_absolute_url(), report) for revision, report in found if report]
