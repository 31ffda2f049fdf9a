"""A campaign's story. People add posts; battles, deaths, territories and the organiser's gifts add themselves."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from rosters.campaigns import territories
from rosters.campaigns.ledger import Kind
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events.changes import check_open
from rosters.events.ranking import Ranking, outcome_at
from rosters.models import Event, EventEntry, LedgerLine, StoryPost

MOST_POSTS = 2000


class Happening(NamedTuple):
    when: datetime
    words: str
    link: str = ""
    post: StoryPost | None = None


def battles(ranking: Ranking) -> Iterator[Happening]:
    for table in (table for table in ranking.tables if table.scores):
        (high, winner), (low, loser) = sorted(zip(table.scores, table.players, strict=True), key=lambda one: -one[0])
        is_drawn = outcome_at(ranking.scheme, table, winner.pk) == "draw"
        words = (
            f"{table.round}: {winner} drew with {loser}, {high} to {low}."
            if is_drawn
            else f"{table.round}: {winner} beat {loser}, {high} to {low}."
        )
        link = reverse("battle-report", args=[table.battle_id]) if table.battle_id else ""
        yield Happening(table.played or ranking.event.created, words, link)


def from_ledgers(event: Event) -> Iterator[Happening]:
    lines = LedgerLine.objects.filter(Q(kind=Kind.DIED) | Q(is_by_organiser=True), warband__entry__event=event)
    for row in lines.filter(void_because="").select_related("warband__entry"):
        who = f"{row.name} ({row.warband.entry})" if row.unit else str(row.warband.entry)
        amount = f"{row.money:+d} to spend. " if row.money else f"{row.xp:+d} experience. " if row.xp else ""
        amount = f"{row.name}. " if row.name and not row.unit else amount
        words = (
            f"The organiser made a change for {who}: {amount}{row.cause}" if row.is_by_organiser else f"{who} is dead."
        )
        yield Happening(row.created, words)


def story_of(ranking: Ranking) -> list[Happening]:
    """The newest first."""
    event = ranking.event
    found = [*battles(ranking), *from_ledgers(event)]
    for move, holder in territories.changes_of_hands(ranking.scheme, territories.moves_of(event)):
        when = move.table.played if move.table and move.table.played else move.created
        found.append(Happening(when, f"{move.territory} went to {holder or 'nobody'}. {move.why}".strip()))
    found += [Happening(one.created, one.words, post=one) for one in event.posts.select_related("author")]
    return sorted(found, key=lambda one: one.when)[::-1]


def post(event: Event, author: EventEntry | None, words: str) -> None:
    """Inside `changing`. A second tap adds nothing."""
    check_open(event)
    bounds.check_text(words := words.replace("\r\n", "\n").strip(), bounds.NOTES)
    if not words:
        raise RosterError("Write something first.")
    if not event.posts.filter(author=author, words=words).exists():
        bounds.check_count(event.posts.count() + 1, MOST_POSTS, "A story can have at most {most} posts.")
        event.posts.create(author=author, words=words)
