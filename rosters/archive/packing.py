"""Writes a player's archive. One that would be too large to import comes in parts, each of which imports alone."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from rosters import store
from rosters.archive import records
from rosters.archive.records import EntryRecord, EventDetails, EventRecord, FrozenRecord, RoundRecord, TableRecord
from rosters.batching import in_batches
from rosters.competition.standings import Scheme
from rosters.engine.roster import RosterError
from rosters.events.changes import tables_of
from rosters.file_names import file_name
from rosters.formats import roster_json
from rosters.formats.roster_json import RosterDocument
from rosters.formats.text_writer import write_text
from rosters.models import Event, FrozenCopy, Owner, Photo, Revision, StoredRoster, StoredRuleset
from rosters.photos.keeping import ids_in
from rosters.rulesets import versions
from rosters.sheets.model import SHEET

HEADERS = 100  # What a zip spends on each file, beside its name twice.


class File(NamedTuple):
    name: str
    content: str | bytes
    date: datetime


def frozen_record(copy: FrozenCopy, known_as: str) -> FrozenRecord:
    # Built without checks: what this site stored is written as it is.
    return FrozenRecord.model_construct(
        id=known_as,
        title=copy.title,
        created=copy.created,
        roster=RosterDocument.model_validate_json(versions.with_text(copy.document)),
        text=copy.text,
        sheet=SHEET.validate_json(copy.sheet),
    )


def photo_files(keeper: StoredRoster | FrozenCopy, document: str) -> list[File]:
    """Each thing brings its own, so that any part of an archive imports alone."""
    shown = ids_in(roster_json.load(document)) if '"photo"' in document else set()
    photos = Photo.objects.filter(pk__in=shown).order_by("pk")
    return [File(f"photos/{keeper.pk}/{photo.pk}.jpg", bytes(photo.jpeg), photo.created) for photo in photos]


def entry_records(event: Event) -> Iterator[tuple[EntryRecord, FrozenCopy | None]]:
    """Each player, and then that player's earlier lists."""
    for entry in in_batches(event.entries.select_related("copy").order_by("pk")):
        plain = ("player", "error", "source", "club", "status", "is_checked_in", "list_round")
        facts = {name: getattr(entry, name) for name in plain} | {"card_values": list(map(tuple, entry.card_values))}
        frozen = entry.copy and frozen_record(entry.copy, entry.copy.origin or entry.copy.id)
        yield EntryRecord.model_construct(None, frozen=frozen, **facts), entry.copy
        for other in in_batches(entry.other_lists.filter(waits_because="").select_related("copy").order_by("pk")):
            earlier = facts | {"list_round": other.list_round, "is_earlier": True}
            frozen = frozen_record(other.copy, other.copy.origin or other.copy.id)
            yield EntryRecord.model_construct(None, frozen=frozen, **earlier), other.copy


def round_records(event: Event) -> Iterator[RoundRecord]:
    for one in event.rounds.order_by("number"):
        tables = [
            TableRecord(
                number=t.number, players=[entry.player for entry in t.players], scores=t.scores, factions=t.factions
            )
            for t in tables_of(event).filter(round=one)
        ]
        yield RoundRecord(tables=tables, **vars(one))


class Packer:
    """Each thing is a list of files that stay together."""

    def __init__(self, owner: Owner) -> None:
        self.owner = owner
        self.ids: set[str] = set()

    def known_as(self, thing: StoredRoster | FrozenCopy | Event | StoredRuleset) -> str:
        """What was imported goes by the id that it came with, so that its first site knows it again."""
        name = thing.origin if thing.origin and thing.origin not in self.ids else thing.id
        self.ids.add(name)
        return name

    def rosters(self) -> Iterator[list[File]]:
        current = Revision.objects.current().filter(roster__in=StoredRoster.objects.live().listed_for(self.owner))
        self.ids.update(current.values_list("roster", flat=True))
        for revision in in_batches(current.order_by("created")):
            try:
                report = store.report_of(revision)
            except RosterError:  # Its game is gone from this site.
                report = None
            name = file_name(report.title if report else "", f"-{self.known_as(revision.roster)}")
            text = [File(f"{name}.txt", write_text(report), revision.created)] if report else []
            yield [
                File(f"{name}.json", versions.with_text(revision.document), revision.created),
                *text,
                *photo_files(revision.roster, revision.document),
            ]

    def cards(self) -> Iterator[list[File]]:
        for card in in_batches(self.owner.cards.order_by("pk")):
            name = f"cards/{card.game}/{card.faction or records.ANY_FACTION}/" + file_name(
                card.model, f"-{card.pk}.json"
            )
            yield [File(name, card.document, timezone.now())]

    def frozen(self) -> Iterator[list[File]]:
        """The player's own, and those handed in to other people's events."""
        handed_in = self.owner.entries.exclude(event__organisers=self.owner).filter(copy__isnull=False)
        replaced = self.owner.other_lists.exclude(entry__event__organisers=self.owner)
        ids = [copy_id for rows in (handed_in, replaced) for copy_id in rows.values_list("copy", flat=True)]
        copies = FrozenCopy.objects.filter(Q(owner=self.owner) | Q(pk__in=ids))
        self.ids.update(copies.values_list("pk", flat=True))
        for copy in in_batches(copies.order_by("created")):
            record = frozen_record(copy, self.known_as(copy))
            name = "frozen/" + file_name(copy.title, f"-{record.id}")
            yield [
                File(f"{name}.frozen.json", record.model_dump_json(), copy.created),
                File(f"{name}.json", versions.with_text(copy.document), copy.created),
                *photo_files(copy, copy.document),
            ]

    def events(self) -> Iterator[list[File]]:
        self.ids.update(self.owner.events.values_list("pk", flat=True))
        for event in self.owner.events.order_by("created"):
            facts = {name: getattr(event, name) for name in ("name", "game", "limit", "lists_shown", "created")}
            if event.ruleset:
                facts |= {"ruleset": event.ruleset, "ruleset_text": versions.text_of(event.ruleset)}
            details = EventDetails.model_construct(**{name: getattr(event, name) for name in EventDetails.model_fields})
            scheme = Scheme(**event.scheme) if event.scheme else None
            record = EventRecord.model_construct(id=self.known_as(event), details=details, scheme=scheme, **facts)
            folder = "events/" + file_name(event.name, f"-{record.id}/")
            yield [File(f"{folder}event.json", record.model_dump_json(), event.created)]
            for place, (entry, copy) in enumerate(entry_records(event), 1):
                name = f"{folder}{place:06}-" + file_name(entry.player, ".json")
                content = record.model_copy(update={"entry": entry}).model_dump_json()
                yield [File(name, content, event.created), *(photo_files(copy, copy.document) if copy else ())]
            for one in round_records(event):
                content = record.model_copy(update={"round": one}).model_dump_json()
                yield [File(f"{folder}round-{one.number:02}.json", content, event.created)]

    def rulesets(self) -> Iterator[list[File]]:
        self.ids.update(self.owner.rulesets.values_list("pk", flat=True))
        for stored in self.owner.rulesets.order_by("created"):
            newest = versions.find(stored.pk)
            yield [
                File(
                    "rulesets/" + file_name(stored.name, f"-{self.known_as(stored)}.yaml"), newest.text, newest.created
                )
            ]

    def collection(self) -> Iterator[list[File]]:
        if rows := list(self.owner.miniatures.order_by("pk").values("game", "faction", "name", "owned", "painted")):
            record = records.CollectionRecord.model_validate({"models": rows})
            yield [File("collection.json", record.model_dump_json(indent=1), timezone.now())]

    def things(self) -> Iterator[list[File]]:
        for kind in (self.rulesets, self.rosters, self.cards, self.collection, self.frozen, self.events):
            yield from kind()


def sizes(files: list[File]) -> tuple[int, int, int]:
    contents = [file.content.encode() if isinstance(file.content, str) else file.content for file in files]
    names = sum(HEADERS + 2 * len(file.name.encode()) for file in files)
    return names + sum(len(zlib.compress(content)) for content in contents), sum(map(len, contents)), len(files)


def pack(owner: Owner | None, part: int) -> tuple[bytes, int]:
    """One part, counted from 1, and how many there are."""
    most = (records.PACKED_BYTES, records.UNPACKED_BYTES, records.FILES)
    parts, used = 1, [0, 0, 0]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for files in Packer(owner).things() if owner else ():
            more = sizes(files)
            if any(used) and any(a + b > limit for a, b, limit in zip(used, more, most, strict=True)):
                parts, used = parts + 1, [0, 0, 0]
            used = [a + b for a, b in zip(used, more, strict=True)]
            for file in files if parts == part else ():
                archive.writestr(
                    zipfile.ZipInfo(file.name, file.date.timetuple()[:6]), file.content, zipfile.ZIP_DEFLATED
                )
    return buffer.getvalue(), parts
