"""The one list of what needs the organiser."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from django.urls import reverse

from builder.events.rows import Row, by_name, rows_of, unjudged, with_headlines
from factions.names import listing
from rosters.campaigns.accounts import accounts_of, warbands_of
from rosters.events import hand_ins, organising
from rosters.events.ranking import Ranking
from rosters.events.results import state_of
from rosters.models import Aftermath, EntryClaim, Event, EventEntry, Wait

MOST_OF_A_KIND, MOST_NAMED = 30, 20


class Button(NamedTuple):
    label: str
    action: str
    name: str = ""
    value: int = 0


class Need(NamedTuple):
    words: str
    link: str = ""  # Where to see to it.
    buttons: tuple[Button, ...] = ()


def named(entries: list[EventEntry]) -> str:
    more = [f"{len(entries) - MOST_NAMED} more"] if len(entries) > MOST_NAMED else []
    return listing([*(entry.player for entry in entries[:MOST_NAMED]), *more])


def about(row: Row) -> str:
    facts = [row.entry.club, *((row.sheet.faction, row.sheet.spent) if row.sheet else ("no list",))]
    return f"{row.entry} ({', '.join(filter(None, facts))})"


class Needs:
    def __init__(self, event: Event, ranking: Ranking, rows: list[Row]) -> None:
        """`rows` have the lists of the round in view."""
        self.event, self.ranking, self.rows = event, ranking, rows
        self.now = ranking.rounds[0][0] if ranking.rounds else None
        self.tables = ranking.rounds[0][1] if ranking.rounds else []

    def at(self, route: str, *more: int) -> str:
        return reverse(route, args=[self.event.pk, *more])

    def in_round(self, number: int) -> str:
        return f"{self.at('rounds')}?round={number}"

    def twins(self) -> Iterator[Need]:
        by_id = {row.entry.pk: row for row in self.rows}
        for pk, twin in list(organising.twins_in([row.entry for row in self.rows]).items())[:MOST_OF_A_KIND]:
            merge = Button("Merge, and keep the newer list", self.at("merge-player", pk), "into", twin.pk)
            words = f"Is {about(by_id[pk])} the same player as {about(by_id[twin.pk])}?"
            yield Need(words, buttons=(merge, Button("Keep both players", self.at("tell-apart", pk))))

    def requests(self) -> Iterator[Need]:
        waiting = hand_ins.lists_of(self.event).waiting()
        first = waiting.filter(pk__in=list(waiting.order_by("pk").values_list("pk", flat=True)[:MOST_OF_A_KIND]))
        for one, sheet in with_headlines(first):
            sent = hand_ins.with_round(self.event, one.list_round, f"{one.entry} sent a new list.")
            yes, no = (self.at(route, one.entry_id, one.pk) for route in ("accept-list", "decline-list"))
            words = f"{sent} It is {sheet.verdict}. It costs {sheet.spent}. It waits for you. {one.why_it_waits}"
            if one.waits_because == Wait.STRANGER:
                words += " Ask the player first: if you accept it, the sender gets their private page."
            yield Need(
                words, one.copy.get_absolute_url(), (Button("Accept the list", yes), Button("Reject the list", no))
            )
        for claim in EntryClaim.objects.filter(entry__event=self.event).select_related("entry")[:MOST_OF_A_KIND]:
            yes, no = (self.at(route, claim.entry_id, claim.pk) for route in ("accept-claim", "decline-claim"))
            words = f"Someone asks for the page of {claim.entry}. Their phone shows the number {claim}."
            yield Need(words, buttons=(Button("Give access", yes), Button("Refuse access", no)))
        for entry in [row.entry for row in self.rows if row.entry.status == EventEntry.LATE][:MOST_OF_A_KIND]:
            yes, no = (self.at(route, entry.pk) for route in ("admit-player", "drop-player"))
            yield Need(
                f"{entry} is late, and asks to play.",
                buttons=(Button("Admit the player", yes), Button("Refuse the player", no)),
            )

    def results(self) -> Iterator[Need]:
        """A missing one of the round in hand is no news."""
        for one, tables in reversed(self.ranking.rounds):
            disputed = [str(table.number) for table in tables if state_of(table) == "disputed"]
            missing = [str(table.number) for table in tables if table.is_open and one != self.now]
            missing = [] if self.event.has_challenges else missing
            if disputed:
                yield Need(f"{one} has a disputed result at table {listing(disputed)}.", self.in_round(one.number))
            if missing:
                yield Need(f"{one} has no result for table {listing(missing)}.", self.in_round(one.number))

    def seats(self) -> Iterator[Need]:
        open_tables = [table for table in self.tables if table.is_open]
        if self.now is None or not open_tables or self.event.has_challenges:
            return
        number = self.now.number
        for table in open_tables:
            for entry in (entry for entry in table.players if entry.status != EventEntry.PLAYING):
                bye = Button("Give their opponent a bye", self.at("unseat-player", number), "first", entry.pk)
                yield Need(f"{entry} has withdrawn, but is still at table {table.number}.", buttons=(bye,))
        if self.now.is_knockout:
            return
        seated = {entry.pk for table in self.tables for entry in table.players}
        unseated = [row.entry for row in self.rows if row.is_playing and row.entry.pk not in seated]
        for entry in unseated[:MOST_OF_A_KIND]:
            seat = Button("Add to the round", self.at("seat-player", number), "first", entry.pk)
            yield Need(f"{entry} has no table in round {number}.", buttons=(seat,))
        met = Counter(frozenset(game[:2]) for game in self.ranking.games)
        for table in (table for table in open_tables if met[frozenset((table.first_id, table.second_id))] > 1):
            yield Need(f"Table {table.number} is a rematch: {table.first} and {table.second} have met before.")

    def warbands(self) -> Iterator[Need]:
        playing = [row.entry for row in by_name(self.rows) if row.is_playing]
        if bare := [entry for entry in playing if not hasattr(entry, "warband")]:
            yield Need(f"No warband yet: {named(bare)}.", self.at("desk"))
        accounts = accounts_of(self.event, list(warbands_of(self.event).filter(entry__status=EventEntry.PLAYING)))
        if not_legal := [one.warband.entry for one in accounts if one.fielded.problems]:
            yield Need(f"The units chosen to fight are not legal: {named(not_legal)}.", self.at("campaign"))
        settled = Aftermath.objects.filter(warband__entry__event=self.event, is_applied=True)
        done = set(settled.values_list("table", "warband__entry"))
        over = (table for table in self.ranking.tables if not table.is_open)
        due = {entry.pk for table in over for entry in table.players if (table.pk, entry.pk) not in done}
        if behind := [entry for entry in playing if entry.pk in due and entry not in bare]:
            yield Need(f"Still to record a battle: {named(behind)}.", self.at("campaign"))

    def lists(self) -> Iterator[Need]:
        number, desk = hand_ins.round_in_view(self.event), self.at("desk")
        with_round = partial(hand_ins.with_round, self.event, number)
        playing = [row for row in by_name(self.rows) if row.is_playing and (row.entry.seed or not self.ranking.seeds)]
        if listless := [row.entry for row in playing if not row.sheet]:
            yield Need(with_round(f"No list yet: {named(listless)}."), desk)
        if not_legal := [row.entry for row in playing if row.sheet and row.sheet.verdict != "legal"]:
            yield Need(with_round(f"Not legal: {named(not_legal)}."), f"{desk}#remarks")
        if stale := len(unjudged(self.event)):
            words = f"Lists not yet checked against the new limit or rules: {stale}."
            yield Need(words, buttons=(Button("Check these lists now", self.at("judge-lists")),))


def needs_of(event: Event, ranking: Ranking, rows: list[Row] | None = None) -> list[Need]:
    if event.is_closed:
        return []
    needs = Needs(event, ranking, rows_of(event, hand_ins.round_in_view(event)) if rows is None else rows)
    lists = needs.warbands() if event.is_campaign else needs.lists()
    return [*needs.results(), *needs.seats(), *needs.twins(), *needs.requests(), *lists]
