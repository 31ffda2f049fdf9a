"""Writes a player's archive. One that would be too large to import comes in parts, each of which imports alone."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import BaseModel

from rosters.archive import layout
from rosters.archive.file_names import file_name
from rosters.campaigns.accounts import as_table
from rosters.engine.roster import RosterError
from rosters.formats.tables.writing import write_csv
from rosters.formats.text_writer import write_text
from rosters.imports.kinds import battles, cards, clubs, event_records, frozen, miniatures, rosters, rulesets
from rosters.imports.records import CollectionRecord
from rosters.lists import store
from rosters.models import (
    Battle,
    Club,
    Event,
    EventEntry,
    FrozenCopy,
    KeptThing,
    Owner,
    Photo,
    Revision,
    StoredRoster,
    StoredRuleset,
    Warband,
)
from rosters.models.batching import in_batches
from rosters.owners import access
from rosters.rulesets import versions

Version = TypeVar("Version", bound=BaseModel)
HEADERS = 100  # What a zip spends on each file, beside its name twice.


class File(NamedTuple):
    name: str
    content: str | bytes
    date: datetime


def fitting(history: list[Version], is_named: Callable[[Version], bool] = lambda _: False) -> list[Version]:
    """A history must fit one part. The present version stays, then the named ones, and then the newest."""
    packed, unpacked, kept = 0, 0, set[int]()
    newest_first = range(len(history) - 1, -1, -1)
    for at in sorted(newest_first, key=lambda at: at != len(history) - 1 and not is_named(history[at])):
        text = history[at].model_dump_json().encode()
        packed, unpacked = packed + len(zlib.compress(text)), unpacked + len(text)
        if kept and (packed > layout.PACKED_BYTES * 0.8 or unpacked > layout.UNPACKED_BYTES * 0.8):
            break
        kept.add(at)
    return [version for at, version in enumerate(history) if at in kept]


class Packer:
    """Each thing is a list of files that stay together, if they can."""

    def __init__(self, owner: Owner) -> None:
        self.owner = owner
        self.ids: set[str] = set()
        self.photos_packed: set[str] = set()

    def known_as(self, thing: KeptThing) -> str:
        """What was imported goes by the id that it came with, so that its first site knows it again."""
        name: str = thing.origin if thing.origin and thing.origin not in self.ids else thing.pk
        self.ids.add(name)
        return name

    def photos(self, folder: str, kept: QuerySet[Photo]) -> Iterator[list[File]]:
        for photo in in_batches(kept.exclude(pk__in=self.photos_packed).exclude(jpeg=b"").distinct().order_by("pk")):
            self.photos_packed.add(photo.pk)
            yield [File(f"photos/{folder}/{photo.pk}.jpg", bytes(photo.jpeg), photo.created)]

    def rulesets(self) -> Iterator[list[File]]:
        held = StoredRuleset.objects.held_by(self.owner)
        self.ids.update(held.values_list("pk", flat=True))
        for stored in held.order_by("created"):
            record, name = rulesets.record_of(stored), "rulesets/" + file_name(stored.name, f"-{self.known_as(stored)}")
            record.versions, newest = fitting(record.versions), record.versions[-1]
            yield [
                File(f"{name}.yaml", newest.text, newest.created),
                File(f"history/{name}.json", record.model_dump_json(), newest.created),
            ]

    def rosters(self) -> Iterator[list[File]]:
        current = Revision.objects.current().filter(roster__in=StoredRoster.objects.live().held_by(self.owner))
        self.ids.update(current.values_list("roster", flat=True))
        for revision in in_batches(current.order_by("created")):
            try:
                report = store.report_of(revision)
            except RosterError:  # Its game is gone from this site.
                report = None
            name = file_name(report.title if report else "", f"-{self.known_as(revision.roster)}")
            record = rosters.record_of(revision.roster)
            record.revisions = fitting(record.revisions, lambda one: bool(one.name))
            yield [
                File(f"{name}.json", versions.with_text(revision.document), revision.created),
                *([File(f"{name}.txt", write_text(report), revision.created)] if report else []),
                File(f"history/rosters/{name}.json", record.model_dump_json(), revision.created),
            ]

    def cards(self) -> Iterator[list[File]]:
        for card in in_batches(self.owner.cards.order_by("pk")):
            folder = f"cards/{card.game}/{card.faction or layout.ANY_FACTION}/"
            name, now = folder + file_name(card.model, f"-{card.pk}.json"), timezone.now()
            yield [
                File(name, card.document, now),
                File(f"history/{name}", cards.record_of(card).model_dump_json(), now),
            ]

    def collection(self) -> Iterator[list[File]]:
        if rows := [miniatures.record_of(row) for row in self.owner.miniatures.order_by("pk")]:
            yield [File("collection.json", CollectionRecord(models=rows).model_dump_json(indent=1), timezone.now())]

    def frozen(self) -> Iterator[list[File]]:
        """A list at one of the player's own events goes with that event."""
        organised = Event.objects.held_by(self.owner)
        copies = frozen.copies_of(self.owner).exclude(eventlist__entry__event__in=organised)
        self.ids.update(copies.values_list("pk", flat=True))
        for copy in in_batches(copies.order_by("created")):
            record = frozen.record_of(copy, self.owner, self.known_as(copy))
            name = "frozen/" + file_name(copy.title, f"-{record.id}")
            yield [
                File(f"{name}.frozen.json", record.model_dump_json(), copy.created),
                File(f"{name}.json", versions.with_text(access.copy_as_seen(self.owner, copy).document), copy.created),
            ]

    def events(self) -> Iterator[list[File]]:
        held = Event.objects.held_by(self.owner)
        self.ids.update(held.values_list("pk", flat=True))
        for event in held.order_by("created"):
            whole = event_records.record_of(event, self.owner, self.known_as(event))
            head = whole.head.model_copy(update={"files": 1 + len(whole.entries) + len(whole.rounds)})
            records, bare = {"event.json": head}, head.model_copy(update={"log": [], "campaign": None})
            for place, entry in enumerate(whole.entries, 1):
                records[f"{place:06}-" + file_name(entry.player, ".json")] = bare.model_copy(update={"entry": entry})
            for one in whole.rounds:
                records[f"round-{one.number:02}.json"] = bare.model_copy(update={"round": one})
            folder = "events/" + file_name(event.name, f"-{head.id}/")
            yield [File(folder + name, record.model_dump_json(), event.created) for name, record in records.items()]

    def battles(self) -> Iterator[list[File]]:
        held = Battle.objects.held_by(self.owner)
        self.ids.update(held.values_list("pk", flat=True))
        for battle in in_batches(held.order_by("created")):
            record = battles.record_of(battle, self.owner, self.known_as(battle))
            yield [
                File(
                    "battles/" + file_name(battle.caption, f"-{record.id}.json"),
                    record.model_dump_json(),
                    battle.created,
                )
            ]

    def ledgers(self) -> Iterator[list[File]]:
        """For a player to read. An organiser's download has the ones that an import takes, with the event."""
        for warband in Warband.objects.filter(entry__in=EventEntry.objects.held_by(self.owner)).order_by("pk"):
            name = "ledgers/" + file_name(warband.entry.caption, f"-{warband.pk}.csv")
            yield [File(name, write_csv(as_table(list(warband.lines.order_by("pk")))), timezone.now())]

    def clubs(self) -> Iterator[list[File]]:
        for club in Club.objects.held_by(self.owner).order_by("created"):
            record = clubs.record_of(club, self.owner, self.known_as(club))
            yield [File("clubs/" + file_name(club.name, f"-{record.id}.json"), record.model_dump_json(), club.created)]

    def all_photos(self) -> Iterator[list[File]]:
        """They come last, so that the things which show them are there first, in whatever part."""
        for stored in StoredRoster.objects.live().held_by(self.owner).exclude(photos=None):
            yield from self.photos(stored.pk, stored.photos.all())
        yield from self.photos("cards", self.owner.card_photos.all())
        organised = Event.objects.held_by(self.owner)
        at_events = Q(eventlist__entry__event__in=organised)
        copies = FrozenCopy.objects.filter(Q(pk__in=frozen.copies_of(self.owner)) | at_events)
        for copy in copies.exclude(photos=None).only("id"):
            yield from self.photos(copy.pk, copy.photos.all())

    def things(self) -> Iterator[list[File]]:
        kinds = (self.rulesets, self.rosters, self.cards, self.collection, self.frozen, self.events, self.battles)
        for kind in (*kinds, self.clubs, self.ledgers, self.all_photos):
            yield from kind()


def sizes(files: list[File]) -> tuple[int, int, int]:
    contents = [file.content.encode() if isinstance(file.content, str) else file.content for file in files]
    names = sum(HEADERS + 2 * len(file.name.encode()) for file in files)
    return names + sum(len(zlib.compress(content)) for content in contents), sum(map(len, contents)), len(files)


def most() -> tuple[int, int, int]:
    return layout.PACKED_BYTES, layout.UNPACKED_BYTES, layout.FILES


def bundles(owner: Owner) -> Iterator[tuple[list[File], tuple[int, int, int]]]:
    """With their sizes. Only an event can be too large for one part, and each of its files imports alone."""
    for files in Packer(owner).things():
        size = sizes(files)
        if files[0].name.startswith("events/") and any(one > limit for one, limit in zip(size, most(), strict=True)):
            yield from (([file], sizes([file])) for file in files)
        else:
            yield files, size


def pack(owner: Owner | None, part: int) -> tuple[bytes, int]:
    """One part, counted from 1, and how many there are."""
    parts, used = 1, [0, 0, 0]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for files, more in bundles(owner) if owner else ():
            if any(used) and any(a + b > limit for a, b, limit in zip(used, more, most(), strict=True)):
                parts, used = parts + 1, [0, 0, 0]
            used = [a + b for a, b in zip(used, more, strict=True)]
            for file in files if parts == part else ():
                archive.writestr(
                    zipfile.ZipInfo(file.name, file.date.timetuple()[:6]), file.content, zipfile.ZIP_DEFLATED
                )
    return buffer.getvalue(), parts
