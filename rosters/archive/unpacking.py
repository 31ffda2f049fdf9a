"""Imports an archive. What the player has already is left alone, so importing twice doubles nothing."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from zipfile import ZipInfo

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from pydantic import ValidationError

from factions.library import library
from factions.names import key
from factions.rulesets.loading import digest_of, tidy
from factions.rulesets.text import CHARACTERS, RulesetError
from rosters import collection, long_work, store
from rosters.archive import records
from rosters.archive.records import EntryRecord, EventRecord, FrozenRecord, RoundRecord
from rosters.engine import bounds
from rosters.engine.actions import Edit
from rosters.engine.cards import shelf_for
from rosters.engine.roster import Roster, RosterError
from rosters.events.players import MOST_HAND_INS, check_room
from rosters.events.results import ORGANISER
from rosters.formats import roster_json
from rosters.formats.owned_list import Count
from rosters.formats.reading import as_text, judge
from rosters.formats.zips import is_zip, unzip
from rosters.models import Event, EventEntry, FrozenCopy, Owner, RulesetVersion, StoredRoster
from rosters.photos import keeping
from rosters.photos.images import check_stored
from rosters.rulesets import versions
from rosters.sheets.model import SHEET

LABEL = "Imported from a download"


@dataclass
class Outcome:
    added: Counter[str] = field(default_factory=Counter)  # By kind of thing.
    updated: int = 0
    known: int = 0
    failures: list[str] = field(default_factory=list)


def is_download(data: bytes) -> bool:
    """A zip's file names stand in it as they are."""
    return is_zip(data) and (b".json" in data or b".yaml" in data)


def files_in(data: bytes) -> list[tuple[ZipInfo, bytes]]:
    """The text lists beside the roster files are for people to read."""
    files = unzip(data, records.FILES, records.UNPACKED_BYTES)
    wanted = [(file, content) for file, content in files if not file.filename.endswith(".txt")]
    if not any(file.filename.endswith((".json", ".yaml")) for file, _ in wanted):
        raise RosterError("This zip is not one from “Download everything”: it holds no roster, card or event.")
    return sorted(wanted, key=lambda pair: precedence(pair[0].filename))


def precedence(name: str) -> tuple[bool, bool, str]:
    """Photos and rulesets first; a frozen copy's record before its bare choices; an event before its entries."""
    return (
        not name.endswith((".jpg", ".yaml")),
        ".frozen." not in name,
        name.partition("events/")[2].removesuffix("event.json"),
    )


def known_as(thing_id: str, path: str = "") -> Q:
    return Q(**{f"{path}id": thing_id}) | Q(**{f"{path}origin": thing_id})


def checked(document: roster_json.RosterDocument) -> Roster:
    roster = roster_json.roster_from(document)
    bounds.check_bounds(roster)
    for name in (roster.game, roster.faction):
        bounds.check_text(name, "A name")
    return replace(roster, ruleset=kept_ruleset(document.ruleset, document.ruleset_text))


def kept_ruleset(version_id: str, text: str) -> str:
    """The id that a version has here. One that does not load here is kept all the same, as its roster is."""
    if not text or versions.text_of(version_id) == tidy(text):
        return version_id
    bounds.check_text(text, "The ruleset", CHARACTERS)
    return RulesetVersion.objects.get_or_create(pk=digest_of(text), defaults={"text": tidy(text)})[0].pk


def date_of(file: ZipInfo) -> datetime:
    with suppress(ValueError):
        return min(datetime(*file.date_time, tzinfo=UTC), timezone.now())
    return timezone.now()


class Importer:
    def __init__(self, owner: Owner) -> None:
        self.owner = owner
        self.outcome = Outcome()
        self.rosters = {
            name: stored for stored in StoredRoster.objects.listed_for(owner) for name in (stored.origin, stored.id)
        }
        self.frozen_here: set[str] = set()

    def file(self, file: ZipInfo, content: bytes) -> None:
        name = file.filename
        if records.PHOTO_FILE.search(name):
            self.photo(content)
        elif match := records.RULESET_FILE.search(name):
            self.ruleset(match["id"], as_text(content))
        elif records.COLLECTION_FILE.search(name):
            for one in records.CollectionRecord.model_validate_json(content).models:
                count = Count(key(one.name), one.name, one.owned, one.painted)
                self.count("owned model", collection.take_in(self.owner, one.game, one.faction, count))
        elif records.EVENT_FILE.search(name):
            self.event(EventRecord.model_validate_json(content))
        elif records.FROZEN_RECORD.search(name):
            self.frozen(FrozenRecord.model_validate_json(content))
        elif match := records.CARD_FILE.search(name):
            self.card(match["game"], match["faction"], roster_json.CardDocument.model_validate_json(content))
        elif match := records.FROZEN_FILE.search(name):
            self.frozen_choices(match["id"], checked(roster_json.RosterDocument.model_validate_json(content)))
        elif match := records.ROSTER_FILE.search(name):
            self.roster(match["id"], checked(roster_json.RosterDocument.model_validate_json(content)), date_of(file))
        else:
            raise RosterError("It is not a file that Muster put there.")

    def roster(self, roster_id: str, roster: Roster, edited: datetime) -> None:
        stored = self.rosters.get(roster_id)
        if stored is None or (stored.deleted and stored.owner_id != self.owner.pk):
            self.rosters[roster_id] = store.adopt(roster, self.owner, LABEL, roster_id, edited)
            self.outcome.added["roster"] += 1
            return
        if stored.deleted:
            store.undelete(stored)
            self.outcome.added["roster"] += 1
        if stored.owner_id == self.owner.pk and not stored.revisions.filter(document=roster_json.dump(roster)).exists():
            # It was edited on the other site. What it was here is one undo away.
            store.save(StoredRoster.objects.filter(pk=stored.pk), store.editing(lambda _: Edit(roster, LABEL)))
            self.outcome.updated += 1
        elif not stored.deleted:
            self.outcome.known += 1

    def ruleset(self, ruleset_id: str, text: str) -> None:
        known = self.owner.rulesets.filter(known_as(ruleset_id)).first()
        if known is None:
            versions.create(self.owner, text, LABEL, ruleset_id)
        elif known.owner_id == self.owner.pk and not known.versions.filter(text=tidy(text)).exists():
            versions.save(known.pk, lambda _: (text, LABEL))
        self.count("ruleset", known is None)

    def card(self, game: str, faction: str, document: roster_json.CardDocument) -> None:
        card = roster_json.card_from(document)
        bounds.check_card(card)
        model, faction = key(card.name), "" if faction == records.ANY_FACTION else faction
        if game in library() and faction in library()[game].factions:
            model = shelf_for(library()[game], Roster(game, faction, 1)).model_key(card.name)
        values = {"document": json.dumps(roster_json.card_data(card))}
        _, is_new = self.owner.cards.get_or_create(game=game, faction=faction, model=model, defaults=values)
        self.count("saved card", is_new)

    def photo(self, jpeg: bytes) -> None:
        if not settings.PHOTOS:
            raise RosterError("This site takes no photos.")
        check_stored(jpeg)
        keeping.add(jpeg)

    def count(self, kind: str, is_new: bool) -> None:
        if is_new:
            self.outcome.added[kind] += 1
        else:
            self.outcome.known += 1

    def has_frozen(self, copy_id: str) -> bool:
        return (
            self.owner.frozen.filter(known_as(copy_id)).exists()
            or self.owner.entries.filter(copy=copy_id).exists()
            or self.owner.other_lists.filter(copy=copy_id).exists()
        )

    def copy_of(self, record: FrozenRecord, owner: Owner | None) -> FrozenCopy:
        roster = checked(record.roster)
        copy = FrozenCopy.objects.create(
            owner=owner,
            title=record.title,
            sheet=SHEET.dump_json(record.sheet).decode(),
            document=roster_json.dump(roster),
            text=record.text,
            created=record.created,
            origin=record.id,
            imported=timezone.now(),
        )
        keeping.keep(copy, roster)
        return copy

    def frozen(self, record: FrozenRecord) -> None:
        is_new = not self.has_frozen(record.id)
        if is_new:
            self.copy_of(record, self.owner)
        self.frozen_here.add(record.id)
        self.count("frozen copy", is_new)

    def frozen_choices(self, copy_id: str, roster: Roster) -> None:
        """Release 1's archives hold only a frozen copy's choices, so it is frozen anew, today."""
        if copy_id in self.frozen_here:
            return
        is_new = not self.has_frozen(copy_id)
        if is_new:
            copy = store.freeze(judge(library(), roster), self.owner)
            FrozenCopy.objects.filter(pk=copy.pk).update(origin=copy_id)
        self.count("frozen copy", is_new)

    def event(self, record: EventRecord) -> None:
        event = self.owner.events.filter(known_as(record.id)).first()
        is_new = event is None
        if event is None:
            facts = record.model_dump(include={"name", "game", "limit", "lists_shown", "created"})
            facts |= record.details.model_dump() | {"scheme": record.scheme.model_dump() if record.scheme else {}}
            ruleset = kept_ruleset(record.ruleset, record.ruleset_text) if record.ruleset_text else ""
            event = Event.objects.create(owner=self.owner, origin=record.id, ruleset=ruleset, **facts)
            event.organisers.add(self.owner)
        if record.entry:
            self.entry(event, record.entry)
        if record.round:
            self.round(event, record.round)
        if is_new or not (record.entry or record.round):
            self.count("event", is_new)

    def entry(self, event: Event, record: EntryRecord) -> None:
        unread = Q(copy=None, player=record.player, error=record.error, source=record.source)
        known = (
            (known_as(record.frozen.id, "copy__") | known_as(record.frozen.id, "other_lists__copy__"))
            if record.frozen
            else unread
        )
        is_new = not event.entries.filter(known).exists()
        if is_new and record.is_earlier and record.frozen:
            entry = player_called(event, record.player)
            bounds.check_count(entry.other_lists.count() + 1, "lists from one player", 10 * MOST_HAND_INS)
            entry.other_lists.create(copy=self.copy_of(record.frozen, None), list_round=record.list_round)
        elif is_new:
            check_room(event, 1)
            copy = self.copy_of(record.frozen, None) if record.frozen else None
            event.entries.create(copy=copy, **record.model_dump(exclude={"frozen", "is_earlier"}))
        self.count("event entry", is_new)

    def round(self, event: Event, record: RoundRecord) -> None:
        is_new = not event.rounds.filter(number=record.number).exists()
        if is_new:
            one = event.rounds.create(is_paired=bool(record.tables), **record.model_dump(exclude={"tables"}))
            for table in record.tables:
                first, second, *_ = *(player_called(event, name) for name in table.players), None
                result = {"scores": table.scores, "decided_by": ORGANISER} if table.scores and second else {}
                one.tables.create(
                    number=table.number, first=first, second=second, factions=[*table.factions, "", ""][:2], **result
                )
        self.count("event round", is_new)


def player_called(event: Event, name: str) -> EventEntry:
    if (entry := event.entries.filter(player=name).order_by("pk").first()) is None:
        raise RosterError(f"{name} is not among the event’s players yet. Import the archive’s parts in order.")
    return entry


def unpack(owner: Owner, files: list[tuple[ZipInfo, bytes]]) -> Outcome:
    """A file that cannot be read is named, and the rest go on."""
    importer = Importer(owner)
    for done, (file, content) in enumerate(files):
        long_work.progress(done, len(files))
        try:
            with transaction.atomic():
                importer.file(file, content)
        except (RosterError, RulesetError, ValidationError) as error:
            reason = roster_json.refusal(error, "file") if isinstance(error, ValidationError) else error
            importer.outcome.failures.append(f"{records.storable(file.filename)[-120:]}: {reason}")
    return importer.outcome
