"""An event's rows as one record, and that record as rows."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from rosters.competition.standings import Scheme
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, players, results, settings
from rosters.events.changes import changing, log, tables_of
from rosters.events.rounds import MOST_ROUNDS
from rosters.imports.kinds import campaigns, frozen
from rosters.imports.records import (
    EntryRecord,
    EventDetails,
    EventRecord,
    FrozenRecord,
    LogLine,
    RoundRecord,
    TableRecord,
    WholeEvent,
)
from rosters.models import Event, EventChange, EventEntry, EventList, FrozenCopy, Owner
from rosters.models.batching import in_batches
from rosters.rulesets import versions
from rosters.rulesets.games import text_of

FACTS = ("name", "game", "limit", "lists_shown", "created")
ABOUT_A_PLAYER = ("player", "error", "source", "club", "status", "is_checked_in", "dropped_in", "seed")
IMPORT = "An import changed the event: "  # Starts a line of the log that stays on this site.


def known_as(entry: EventEntry) -> str:
    return entry.origin or f"{entry.event_id[:6]}{entry.pk}"


def list_facts(listed: EventList | None, viewer: Owner) -> dict[str, Any]:
    if listed is None:
        return {"frozen": None, "card_values": []}
    return {
        "frozen": frozen.record_of(listed.copy, viewer),
        "card_values": list(map(tuple, listed.card_values)),
        "handed_in": hand_ins.date_of(listed),
        "list_round": listed.list_round,
        "waits_because": listed.waits_because,
    }


def entry_records(event: Event, viewer: Owner) -> Iterator[EntryRecord]:
    """Each player with their latest list, and then their other lists. Of a league's round, the last of those counts."""
    for entry in in_batches(event.entries.order_by("pk")):
        facts = {name: getattr(entry, name) for name in ABOUT_A_PLAYER} | {"id": known_as(entry)}
        lists = EventList.objects.filter(entry=entry).select_related("copy")
        latest = lists.counting().order_by("list_round").last()
        adjustments = list(entry.adjustments.order_by("pk").values_list("points", "why"))
        yield EntryRecord.model_construct(
            None,
            adjustments=adjustments,
            warband=campaigns.warband_record(entry),
            **facts,
            **list_facts(latest, viewer),
        )
        for other in in_batches(lists.exclude(pk=latest.pk if latest else 0).order_by("-is_replaced", "pk")):
            yield EntryRecord.model_construct(None, is_earlier=True, **facts, **list_facts(other, viewer))


def round_records(event: Event) -> Iterator[RoundRecord]:
    for one in event.rounds.order_by("number"):
        tables = [TableRecord(players=list(map(str, t.players)), **vars(t)) for t in tables_of(event).filter(round=one)]
        yield RoundRecord(tables=tables, **vars(one))


def record_of(event: Event, viewer: Owner, key: str) -> WholeEvent:
    lines = event.changes.exclude(words__startswith=IMPORT).order_by("pk").values("created", "words")
    head = EventRecord.model_construct(
        id=key,
        details=EventDetails.model_construct(**{name: getattr(event, name) for name in EventDetails.model_fields}),
        scheme=Scheme(**event.scheme) if event.scheme else None,
        campaign=campaigns.campaign_record(event),
        ruleset=event.ruleset,
        ruleset_text=text_of(event.ruleset) or "",
        log=[LogLine.model_construct(**line) for line in lines],
        **{name: getattr(event, name) for name in FACTS},
    )
    return WholeEvent(head=head, entries=list(entry_records(event, viewer)), rounds=list(round_records(event)))


class EventWriter:
    """Makes an event say what a record says. Rows that are there already stay, with their links and battles."""

    def __init__(self, owner: Owner, record: WholeEvent, label: str) -> None:
        self.owner, self.record, self.label = owner, record, label
        self.copies: dict[str, FrozenCopy] = {}

    def write(self, event: Event | None) -> None:
        head, is_new = self.record.head, event is None
        facts = head.model_dump(include=set(FACTS)) | head.details.model_dump()
        facts["scheme"] = head.scheme.model_dump() if head.scheme else {}
        facts["ruleset"] = versions.for_import(self.owner, head.ruleset, head.ruleset_text)
        self.event = event = event or settings.create(self.owner, facts | {"origin": head.id})
        with changing(event):
            settings.write(event, facts | {"lists_were_shown": event.lists_were_shown or facts["lists_were_shown"]})
            lists = FrozenCopy.objects.filter(eventlist__entry__event=event)
            self.copies = {copy.origin or copy.pk: copy for copy in lists.only("origin", "imported")}
            rows = self.write_players()
            self.write_rounds(rows)
            self.write_campaign(rows)
            self.remove_the_rest(rows)
            self.write_log()
            if not is_new:
                log(event, IMPORT + self.label)

    def copy(self, record: FrozenRecord) -> FrozenCopy:
        if record.id not in self.copies:
            self.copies[record.id] = frozen.copy_from(record, self.owner, None)
        return self.copies[record.id]

    def write_players(self) -> list[EventEntry]:
        wanted = [record for record in self.record.entries if not record.is_earlier]
        bounds.check_count(len(wanted), players.ENTRIES, "An event can have at most {most} lists.")
        there = {
            known_as(entry): entry for entry in self.event.entries.order_by("pk").only("event", "origin", "player")
        }
        by_id = [there.pop(record.id, None) for record in wanted]
        rows = []
        for record, entry in zip(wanted, by_id, strict=True):
            namesake = next((name for name, row in there.items() if row.player == record.player), "")
            rows.append(self.write_player(entry or there.pop(namesake, None), record))
        latest = {row.pk: record.list_round for row, record in zip(rows, wanted, strict=True)}
        for record in self.record.entries:
            if record.is_earlier and record.frozen:
                row = next((row for row in rows if known_as(row) == record.id), None) or called(rows, record.player)
                is_of_another_round = self.event.is_league and record.list_round != latest[row.pk]
                self.write_list(row, record, counts=is_of_another_round and not record.waits_because)
        return rows

    def write_player(self, known: EventEntry | None, record: EntryRecord) -> EventEntry:
        entry = EventEntry.objects.get(pk=known.pk) if known else EventEntry(event=self.event)
        for name in ABOUT_A_PLAYER:
            setattr(entry, name, getattr(record, name))
        entry.player, entry.origin = players.clean_name(record.player), record.id or entry.origin
        entry.save()
        entry.adjustments.all().delete()
        for points, why in record.adjustments:
            entry.adjustments.create(points=points, why=why)
        entry.lists.update(is_replaced=True)
        self.write_list(entry, record, counts=True)
        return entry

    def write_list(self, entry: EventEntry, record: EntryRecord, *, counts: bool) -> None:
        """It may have been another row's, or an earlier list."""
        if record.frozen is None:
            return
        most = MOST_ROUNDS * hand_ins.MOST_HAND_INS
        bounds.check_count(entry.lists.count(), most, "A player can hand in at most {most} lists.")
        copy = self.copy(record.frozen)
        listed = EventList.objects.filter(copy=copy).first() or EventList(copy=copy)
        if listed.counts and not counts:
            return
        for name in ("list_round", "card_values", "handed_in", "waits_because"):
            setattr(listed, name, getattr(record, name))
        listed.entry = entry
        if counts:
            hand_ins.make_it_count(listed)
        else:
            listed.save()

    def write_rounds(self, rows: list[EventEntry]) -> None:
        self.event.rounds.exclude(number__in=[one.number for one in self.record.rounds]).delete()
        for record in self.record.rounds:
            facts = record.model_dump(exclude={"tables", "number"}) | {"is_paired": bool(record.tables)}
            one, _ = self.event.rounds.update_or_create(number=record.number, defaults=facts)
            kept = []
            for seats in record.tables:
                first, second, *_ = *(called(rows, name) for name in seats.players), None
                about = seats.model_dump(include={"number", "is_rest", "played"})
                table, _ = one.tables.update_or_create(first=first, second=second, defaults=about)
                scores = list(seats.scores) if seats.scores and second else None
                if scores != table.scores:
                    table.scores, table.claims, table.decided_by = scores, {}, results.ORGANISER if scores else ""
                    table.factions = [*seats.factions, "", ""][:2]
                    table.save()
                kept.append(table.pk)
            one.tables.exclude(pk__in=kept).delete()
        unseeded = Q(first__seed=None) | Q(second__isnull=False, second__seed=None)
        if tables_of(self.event).filter(unseeded, round__is_knockout=True).exists():
            raise RosterError("A player in its knockout has no seed.")

    def write_campaign(self, rows: list[EventEntry]) -> None:
        records = (record for record in self.record.entries if not record.is_earlier)
        for entry, record in zip(rows, records, strict=True):
            if record.warband and self.event.is_campaign:
                entry.event = self.event
                campaigns.write_warband(entry, record.warband, self.owner)
        if self.record.head.campaign:
            campaigns.write_campaign(self.event, self.record.head.campaign, rows)

    def remove_the_rest(self, rows: list[EventEntry]) -> None:
        """A player who has opened their page stays, as an undo could not give their link back."""
        absent = self.event.entries.exclude(pk__in=[row.pk for row in rows]).filter(owner=None, members=None)
        players.withdraw(EventEntry.objects.filter(pk__in=list(absent.values_list("pk", flat=True))), self.event.owner)
        wanted = {record.frozen.id for record in self.record.entries if record.frozen}
        stale = [copy.pk for name, copy in self.copies.items() if copy.imported and name not in wanted]
        counting = hand_ins.lists_of(self.event).counting().values("copy")
        FrozenCopy.objects.filter(pk__in=stale).exclude(pk__in=counting).delete()

    def write_log(self) -> None:
        known = set(self.event.changes.values_list("created", "words"))
        lines = (line for line in self.record.head.log if (line.created, line.words) not in known)
        EventChange.objects.bulk_create(EventChange(event=self.event, **line.model_dump()) for line in lines)


def called(rows: list[EventEntry], name: str) -> EventEntry:
    if (entry := next((row for row in rows if row.player == name), None)) is None:
        raise RosterError(f"{name} is not among the event’s players yet. Import the download’s parts in order.")
    return entry
