"""Reads a download as a batch for review. A file that cannot be read is named, and the rest go on."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from zipfile import ZipInfo

from django.utils import timezone
from pydantic import BaseModel, TypeAdapter, ValidationError

from factions.names import key
from factions.rulesets.loading import tidy
from factions.rulesets.text import RulesetError
from rosters.archive import layout
from rosters.engine import bounds
from rosters.engine.cards import shelf_for
from rosters.engine.progress import Progress, reported, unwatched
from rosters.engine.roster import Roster, RosterError
from rosters.events import settings
from rosters.formats import roster_json
from rosters.formats.decoding import as_text
from rosters.formats.roster_json import CardDocument, RosterDocument
from rosters.formats.zips import is_zip, unzip
from rosters.imports import records
from rosters.imports.kind import Batch, Kind, Offer
from rosters.imports.kinds import cards, miniatures
from rosters.imports.kinds.battles import Battles
from rosters.imports.kinds.clubs import Clubs
from rosters.imports.kinds.events import Events
from rosters.imports.kinds.frozen import FrozenChoices, FrozenCopies
from rosters.imports.kinds.rosters import Photos, Rosters
from rosters.imports.kinds.rulesets import Rulesets
from rosters.photos.images import check_stored, digest
from rosters.rulesets.games import library

LABEL = "Imported from a download"
CHOICES: TypeAdapter[RosterDocument] = TypeAdapter(records.Choices)
# Each kind comes after those that it names.
ORDER = (
    *(Rulesets, Rosters, cards.Cards, miniatures.Miniatures, FrozenCopies, FrozenChoices),
    *(Events, Battles, Clubs, Photos),
)


def is_download(data: bytes) -> bool:
    """A zip's file names stand in it as they are."""
    return is_zip(data) and any(ending in data for ending in (b".json", b".yaml", b"photos/"))


def date_of(file: ZipInfo) -> datetime:
    with suppress(ValueError):
        return min(datetime(max(file.date_time[0], 2000), *file.date_time[1:], tzinfo=UTC), timezone.now())
    return timezone.now()


def card_key(game: str, faction: str, document: CardDocument) -> str:
    card = roster_json.card_from(document)
    bounds.check_card(card)
    model, faction = key(card.name), "" if faction == layout.ANY_FACTION else faction
    if game in library() and faction in library()[game].factions:
        model = shelf_for(library()[game], Roster(game, faction, 1)).model_key(card.name)
    return cards.key_of(game, faction, model)


class Reader:
    """A thing's history is read before its plain file, which has the last word, as a player may have edited it."""

    def __init__(self) -> None:
        self.found: dict[type[Kind[Any]], dict[str, BaseModel]] = defaultdict(dict)
        self.event_files: dict[str, list[records.EventRecord]] = defaultdict(list)
        self.unread: list[str] = []

    def file(self, file: ZipInfo, content: bytes) -> None:
        name = file.filename
        if layout.PHOTO_FILE.search(name):
            check_stored(content)
            self.found[Photos][digest(content)] = records.PhotoRecord(jpeg=content)
        elif match := layout.ROSTER_HISTORY.search(name):
            self.found[Rosters][match["id"]] = records.RosterRecord.model_validate_json(content)
        elif match := layout.RULESET_HISTORY.search(name):
            self.found[Rulesets][match["id"]] = records.RulesetRecord.model_validate_json(content)
        elif match := layout.CARD_HISTORY.search(name):
            history = records.CardRecord.model_validate_json(content)
            self.found[cards.Cards][card_key(match["game"], match["faction"], history.card)] = history
        elif match := layout.RULESET_FILE.search(name):
            self.ruleset(match["id"], tidy(as_text(content)), date_of(file))
        elif layout.COLLECTION_FILE.search(name):
            for one in records.CollectionRecord.model_validate_json(content).models:
                self.found[miniatures.Miniatures][miniatures.offer_of(one).key] = one
        elif layout.EVENT_FILE.search(name):
            part = records.EventRecord.model_validate_json(content)
            self.event_files[part.id].append(part)
        elif layout.BATTLE_FILE.search(name):
            battle = records.BattleRecord.model_validate_json(content)
            self.found[Battles][battle.id] = battle
        elif layout.CLUB_FILE.search(name):
            club = records.ClubRecord.model_validate_json(content)
            self.found[Clubs][club.id] = club
        elif layout.FROZEN_RECORD.search(name):
            copy = records.FrozenRecord.model_validate_json(content)
            self.found[FrozenCopies][copy.id] = copy
        elif match := layout.CARD_FILE.search(name):
            self.card(match["game"], match["faction"], CardDocument.model_validate_json(content))
        elif match := layout.FROZEN_FILE.search(name):
            if match["id"] not in self.found[FrozenCopies]:
                self.found[FrozenChoices][match["id"]] = CHOICES.validate_json(content)
        elif match := layout.ROSTER_FILE.search(name):
            self.roster(match["id"], CHOICES.validate_json(content), date_of(file))
        else:
            raise RosterError("It is not a file that Muster put there.")

    def roster(self, roster_id: str, document: RosterDocument, edited: datetime) -> None:
        bare = document.model_copy(update={"ruleset_text": ""})
        present = records.RevisionRecord(label=LABEL, created=edited, roster=bare)
        history = self.found[Rosters].setdefault(roster_id, records.RosterRecord(revisions=[present]))
        assert isinstance(history, records.RosterRecord)
        if history.revisions[-1].roster != bare:
            history.revisions.append(present)
        if document.ruleset_text:
            history.rulesets[document.ruleset] = document.ruleset_text

    def ruleset(self, ruleset_id: str, text: str, edited: datetime) -> None:
        history = self.found[Rulesets].pop(ruleset_id, None)
        ruleset = library().load(text).ruleset
        assert ruleset
        earlier = history.versions if isinstance(history, records.RulesetRecord) else []
        if not earlier or tidy(earlier[-1].text) != text:
            earlier.append(records.VersionRecord(label=LABEL, created=edited, text=text))
        self.found[Rulesets][ruleset_id] = records.RulesetRecord(name=ruleset.name, versions=earlier)

    def card(self, game: str, faction: str, document: CardDocument) -> None:
        place = card_key(game, faction, document)
        history = self.found[cards.Cards].get(place, records.CardRecord(card=document))
        self.found[cards.Cards][place] = history.model_copy(update={"card": document})

    def without_odd_dates(self, holder: BaseModel, dates: dict[str, str], event: str) -> None:
        """An older Muster took any year."""
        for name, sentence in dates.items():
            try:
                settings.check_date(getattr(holder, name), sentence)
            except RosterError as error:
                setattr(holder, name, None)
                self.unread.append(f"{event}: {error} The event comes without that date.")

    def event(self, parts: list[records.EventRecord]) -> records.WholeEvent:
        head = next((part for part in parts if not (part.entry or part.round)), parts[0])
        entries, rounds = [one.entry for one in parts if one.entry], [one.round for one in parts if one.round]
        self.without_odd_dates(head.details, settings.DATES, head.name)
        for one in rounds:
            self.without_odd_dates(one, settings.DUE, head.name)
        bare = head.model_copy(update={"entry": None, "round": None, "files": 0})
        return records.WholeEvent(head=bare, entries=entries, rounds=rounds, is_complete=head.files == len(parts))


def precedence(pair: tuple[ZipInfo, bytes]) -> tuple[bool, str]:
    name = pair[0].filename
    is_a_record = "history/" in name or ".frozen." in name
    return not is_a_record, name.partition("events/")[2]


def read_download(data: bytes, back: str, progress: Progress = unwatched) -> Batch:
    """The text lists beside the roster files are for people to read."""
    files = [pair for pair in unzip(data, layout.FILES, layout.UNPACKED_BYTES) if not pair[0].filename.endswith(".txt")]
    names = [file.filename for file, _ in files]
    if not any(name.endswith((".json", ".yaml")) or layout.PHOTO_FILE.search(name) for name in names):
        raise RosterError("This zip is not one from “Download everything”: it holds no roster, card or event.")
    reader = Reader()
    for file, content in reported(sorted(files, key=precedence), progress):
        try:
            reader.file(file, content)
        except (RosterError, RulesetError, ValidationError) as error:
            reason = roster_json.refusal(error, "file") if isinstance(error, ValidationError) else error
            reader.unread.append(records.storable(f"{file.filename[-120:]}: {reason}"))
    reader.found[Events] = {event_id: reader.event(parts) for event_id, parts in reader.event_files.items()}
    offers = [Offer(kind, place, record) for kind in ORDER for place, record in reader.found[kind].items()]
    return Batch("from a download", back, offers, reader.unread)
