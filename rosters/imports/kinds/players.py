"""Players and their lists, as an organiser brings a batch of them to the desk."""

import re

from pydantic import BaseModel, ConfigDict

from factions.names import key as name_key
from factions.names import tallied
from rosters.engine import bounds
from rosters.engine.progress import Progress, reported, unwatched
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import hand_ins, organising, players
from rosters.events.batches import Source
from rosters.events.changes import changing, check_open
from rosters.events.lists import LINK, judged
from rosters.formats.addresses import without_addresses
from rosters.formats.text_writer import write_text
from rosters.imports.kind import SAME, Comparison, Kind, Offer, State
from rosters.imports.review import fingerprint
from rosters.models import Event, EventEntry, EventList, FrozenCopy, ListQuerySet

SOURCE_KEPT = 20_000


class PlayerRecord(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    name: str
    club: str = ""
    text: str = ""  # The list as it came, typed or as a file. It is judged again when it is entered.
    file: bytes = b""
    verdict: str = ""
    facts: list[str] = []  # What the review shows of the list.
    digest: str = ""  # Of the list, whoever's it is.
    list_round: int = 1
    error: str = ""  # Why it cannot be read.


def printable(text: str) -> str:
    return bounds.UNPRINTABLE.sub("", text)


def offer_of(event: Event, record: PlayerRecord, list_text: str = "") -> Offer:
    """Its key comes from what it says, so a batch that is sent twice adds nobody."""
    origin = fingerprint(record.name, record.club, list_text)[:16]
    return Offer(Players, f"{event.pk}/{origin}", record)


def digest_of(text: str) -> str:
    return fingerprint(re.sub("(?m)^(Player|Doubt): .*\n", "", text))


def facts_of(report: Report) -> list[str]:
    units = ", ".join(tallied(unit.entry.name for unit in report.root.models()))[:300]
    return [units, *report.roster.doubts[:3], *list(dict.fromkeys(one.message for one in report.problems))[:3]]


def offer_of_source(event: Event, source: Source, list_round: int) -> Offer:
    bounds.check_text(source.club)
    if not (source.text or source.file):
        return offer_of(event, PlayerRecord(name=players.clean_name(source.label), club=source.club))
    text, file = source.text, source.file
    try:
        report = judged(event, file or text, list_round)
        name = players.clean_name(without_addresses(report.roster.player) or source.label)
    except RosterError as error:
        text = "" if LINK.match(text) else re.sub(r"[?&]key=\S*", "", text)  # An edit link is a secret.
        name, text = printable(source.label)[: bounds.NAME].strip() or "File", printable(text)[:SOURCE_KEPT]
        record = PlayerRecord(name=name, club=source.club, text=text, error=printable(str(error)))
        return offer_of(event, record, f"{text} {error}")
    spent = f"{report.spent} of {report.roster.limit} {report.catalogue.game.currency}"
    verdict = f"{report.faction.name}, {spent}, {report.verdict}" + (
        f", for round {list_round}" if event.is_league else ""
    )
    digest = digest_of(write_text(report))
    record = PlayerRecord(
        name=name,
        club=source.club,
        text=text,
        file=file,
        verdict=verdict,
        facts=facts_of(report),
        digest=digest,
        list_round=list_round,
    )
    return offer_of(event, record, digest if list_round == 1 else f"{digest} {list_round}")


def offers_of(event: Event, sources: list[Source], list_round: int, progress: Progress = unwatched) -> list[Offer]:
    offers = {}
    for source in reported(sources, progress):
        offer = offer_of_source(event, source, list_round)
        offers[offer.key] = offer
    return list(offers.values())


def has_already(entry: EventEntry, record: PlayerRecord) -> bool:
    """However it came: by their own hand, or from a row that has been merged into theirs."""
    if (
        name_key(entry.player) != name_key(record.name)
        or record.error
        or (record.club and entry.club not in ("", record.club))
    ):
        return False
    copies = FrozenCopy.objects.filter(eventlist__entry=entry, eventlist__list_round=record.list_round)
    return not record.digest or record.digest in map(digest_of, copies.values_list("text", flat=True))


def awaiting(event: Event, record: PlayerRecord) -> EventEntry | None:
    """In a league, the one player of that very name, if they have no list for its round yet."""
    alike = players.namesakes(event, record.name) if event.is_league and record.verdict else []
    same = [entry for entry in alike if name_key(entry.player) == name_key(record.name)]
    is_theirs = len(same) == 1 and record.club in ("", same[0].club)
    return same[0] if is_theirs and hand_ins.list_for(same[0], record.list_round) is None else None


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

    def lists(self, key: str) -> ListQuerySet:
        """One that went to a player who was there before."""
        return hand_ins.lists_of(self.event(key)).filter(origin=key.partition("/")[2])

    def here(self, key: str) -> PlayerRecord | None:
        if listed := self.lists(key).first():
            return PlayerRecord(name=listed.entry.player, verdict=str(listed.counts))
        entry = self.find(key)
        if entry is None:
            return None
        dates = EventList.objects.counting().filter(entry=entry).order_by("list_round").select_related("copy")
        handed_in = " ".join(str(hand_ins.date_of(one)) for one in dates)
        return PlayerRecord(name=entry.player, club=entry.club, verdict=handed_in or str(None))

    def title(self, record: PlayerRecord) -> str:
        return f"{record.name}, of {record.club}" if record.club else record.name

    def if_new(self, key: str, offered: PlayerRecord) -> Comparison:
        unread = f"The list cannot be used, so the player is entered without one. {offered.error}"
        details = [unread] if offered.error else [offered.verdict or "No list yet", *offered.facts]
        alike = players.namesakes(self.event(key), offered.name)
        if any(has_already(entry, offered) for entry in alike):
            return SAME
        if known := awaiting(self.event(key), offered):
            details.append(f"It goes to {known}, who is entered already.")
        elif alike:
            details.append(f"{alike[0]} is entered already. The desk will ask whether they are one player.")
        return Comparison(State.NEW, details, is_ticked=True)

    def put(self, key: str, record: PlayerRecord) -> None:
        with changing(event := self.event(key)):
            check_open(event)
            if known := awaiting(event, record):
                hand_ins.set_list(
                    known, judged(event, record.file or record.text, record.list_round), record.list_round
                )
                known.lists.counting().filter(list_round=record.list_round).update(origin=key.partition("/")[2])
                return
            unread = {"error": record.error, "source": record.text} if record.error else {}
            entry = players.add_player(event, record.name, record.club, origin=key.partition("/")[2], **unread)
            if record.verdict:
                report = judged(event, record.file or record.text, record.list_round)
                hand_ins.set_list(entry, report, record.list_round)

    def remove(self, key: str) -> None:
        with changing(self.event(key)):
            FrozenCopy.objects.filter(eventlist__in=self.lists(key)).delete()
            if entry := self.find(key):
                lists = list(entry.lists.values_list("copy", flat=True))
                organising.remove(entry)
                if entry.owner_id is None:
                    FrozenCopy.objects.filter(pk__in=lists).delete()
