"""Players and their lists, as an organiser brings a batch of them to the desk."""

import re
from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict

from rosters import long_work
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events import organising, players
from rosters.events.changes import changing, check_open
from rosters.events.lists import LINK, Source, judged
from rosters.formats.text_writer import write_text
from rosters.imports.kind import Comparison, Kind, Offer, State
from rosters.imports.review import fingerprint
from rosters.models import Event, EventEntry, FrozenCopy

SOURCE_KEPT = 20_000


class PlayerRecord(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    name: str
    club: str = ""
    text: str = ""  # The list as it came, typed or as a file. It is judged again when it is entered.
    file: bytes = b""
    verdict: str = ""
    error: str = ""  # Why it cannot be read.


def printable(text: str) -> str:
    return bounds.UNPRINTABLE.sub("", text)


def offer_of(event: Event, record: PlayerRecord, list_text: str = "") -> Offer:
    """Its key comes from what it says, so a batch that is sent twice adds nobody."""
    origin = fingerprint(record.name, record.club, list_text)[:16]
    return Offer(Players, f"{event.pk}/{origin}", record)


def offer_of_list(event: Event, source: Source) -> Offer:
    text, file = (source.content, b"") if isinstance(source.content, str) else ("", source.content)
    try:
        report = judged(event, source.content, players.round_for_list(event, None))
        name = players.clean_name(report.roster.player or source.label)
    except RosterError as error:
        text = "" if LINK.match(text) else re.sub(r"[?&]key=\S*", "", text)  # An edit link is a secret.
        name, text = printable(source.label)[: bounds.NAME].strip() or "File", printable(text)[:SOURCE_KEPT]
        return offer_of(event, PlayerRecord(name=name, text=text, error=printable(str(error))), f"{text} {error}")
    spent = f"{report.spent} of {report.roster.limit} {report.catalogue.game.currency}"
    record = PlayerRecord(name=name, text=text, file=file, verdict=f"{report.faction.name}, {spent}, {report.verdict}")
    return offer_of(event, record, write_text(report))


def offers_of_lists(event: Event, sources: list[Source]) -> list[Offer]:
    offers = {}
    for done, source in enumerate(sources):
        long_work.progress(done, len(sources))
        offer = offer_of_list(event, source)
        offers[offer.key] = offer
    return list(offers.values())


def offers_of_names(event: Event, rows: Iterable[tuple[str, str]]) -> list[Offer]:
    offers = {}
    for name, club in rows:
        bounds.check_text(club, "The club")
        offer = offer_of(event, PlayerRecord(name=players.clean_name(name), club=club))
        offers[offer.key] = offer
    return list(offers.values())


class Players(Kind[PlayerRecord]):
    NAME, ONE, MANY = "player", "player", "players"
    record = PlayerRecord

    def event(self, key: str) -> Event:
        event = Event.objects.filter(pk=key.partition("/")[0]).first()
        if event is None or not event.is_held_by(self.owner):
            raise RosterError("That event was deleted, or you no longer organise it.")
        return event

    def find(self, key: str) -> EventEntry | None:
        return self.event(key).entries.filter(origin=key.partition("/")[2]).first()

    def here(self, key: str) -> PlayerRecord | None:
        entry = self.find(key)
        return PlayerRecord(name=entry.player, club=entry.club, verdict=str(entry.list_date)) if entry else None

    def title(self, record: PlayerRecord) -> str:
        return f"{record.name}, of {record.club}" if record.club else record.name

    def if_new(self, key: str, offered: PlayerRecord) -> Comparison:
        unread = f"The list was not understood, so the player is entered without one. {offered.error}"
        details = [unread if offered.error else offered.verdict or "No list yet"]
        if alike := players.namesakes(self.event(key), offered.name):
            details.append(f"{alike[0]} is entered already. The desk will ask whether they are one player.")
        return Comparison(State.NEW, details, is_ticked=True)

    def put(self, key: str, record: PlayerRecord) -> None:
        with changing(event := self.event(key)):
            check_open(event)
            unread = {"error": record.error, "source": record.text} if record.error else {}
            entry = players.add_player(event, record.name, record.club, origin=key.partition("/")[2], **unread)
            if record.verdict:
                list_round = players.round_for_list(event, None)
                players.set_list(entry, judged(event, record.file or record.text, list_round), list_round)

    def remove(self, key: str) -> None:
        with changing(self.event(key)):
            if entry := self.find(key):
                lists = [entry.copy_id, *entry.other_lists.values_list("copy", flat=True)]
                organising.remove(entry)
                if entry.owner_id is None:
                    FrozenCopy.objects.filter(pk__in=lists).delete()
