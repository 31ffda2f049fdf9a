"""Lists handed in to an event: each is judged at the event's limit, and frozen."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from factions.catalogue import Catalogue
from factions.library import library
from rosters import long_work, store
from rosters.engine import bounds
from rosters.engine.evaluate import reevaluate
from rosters.engine.report import Finding, Report
from rosters.engine.roster import RosterError
from rosters.formats import house_rules
from rosters.formats.battlescribe import is_xml
from rosters.formats.lines import Line, parse_unit
from rosters.formats.pasted.batches import split_batch
from rosters.formats.pasted.reader import Reading
from rosters.formats.reading import as_text, read
from rosters.formats.zips import is_zip
from rosters.models import Event, EventEntry, FrozenCopy, Owner, Revision

BATCH = 200
ENTRIES = 1000
RIVALS_SHOWN = 5
LINK = re.compile(r"^[ \t>*-]*<?(https?://\S+|/[rf]/\S+?)>?[ \t\r]*$", re.M)
OUR_PATH = re.compile(r"/([rf])/([a-z0-9]{16})\b")


class Source(NamedTuple):
    """One list as it came, and what to call it if it names no player."""

    label: str
    content: bytes | str


class Typed(NamedTuple):
    name: str
    value: str
    dispute: str

    def __str__(self) -> str:
        return f"{self.name} {self.value}" + (f" (lists disagree: {self.dispute})" if self.dispute else "")


def rules_of(event: Event) -> Catalogue | None:
    """None if its game is gone from this site."""
    return house_rules.catalogue_of(library(), event.ruleset) if event.ruleset else library().get(event.game)


def names_a_unit(event: Event, text: str) -> bool:
    line = Line(0, 0, text)
    with suppress(RosterError):
        parse_unit(line)
    catalogue = rules_of(event)
    return bool(line.choices or line.count > 1 or (catalogue and catalogue.units.nearest(line.name)))


def sources_in(event: Event, label: str, content: bytes | str) -> list[Source]:
    """The lists and links in one paste or file."""
    catalogue = rules_of(event)
    try:
        text = as_text(content)
    except RosterError:
        return [Source(label, content)]
    if catalogue is None or is_xml(text) or (isinstance(content, bytes) and is_zip(content)):
        return [Source(label, content)]
    parts = split_batch(catalogue, text, partial(names_a_unit, event))
    return [
        Source(part.player or (f"{label} {n}" if len(parts) > 1 else label), part.text)
        for n, part in enumerate(parts, 1)
    ]


def look_up(link: str) -> Report:
    """A link is never fetched: its id is looked up in this site's database."""
    match = OUR_PATH.search(link)
    row: Revision | FrozenCopy | None = None
    if match and match[1] == "f":
        row = FrozenCopy.objects.filter(pk=match[2]).first()
    elif match:
        row = Revision.objects.current().filter(roster=match[2], roster__deleted=None).first()
    if row is None:
        raise RosterError("That link is not to a roster on this site.")
    return store.report_of(row)


def reading_for(event: Event, content: bytes | str) -> Reading:
    """A list as it is read, judged at the event's limit."""
    catalogue = rules_of(event)
    reading = read(library(), content, catalogue, look_up)
    report = reading.report
    if catalogue is None or report.catalogue.id != catalogue.id:
        raise RosterError(f"This list is for {report.catalogue.name}, and the event is not.")
    report = house_rules.judged_by(report, catalogue)
    reading = replace(reading, report=report)
    if report.roster.limit == event.limit:
        return reading
    message = f"The list was written for a limit of {report.roster.limit}, and is judged at {event.limit}."
    at_limit = reevaluate(report, replace(report.roster, limit=event.limit))
    about_rules = [notice for notice in report.notices if notice.rule == house_rules.OTHER_RULES]
    notices = (*at_limit.notices, *reading.notices, *about_rules, Finding("event-limit", message))
    return replace(reading, report=replace(at_limit, notices=notices))


def judged(event: Event, content: bytes | str) -> Report:
    return reading_for(event, content).report


def card_values(report: Report) -> Iterator[list[str]]:
    """Each value typed for a fielded model, spelt one way so that lists can be compared."""
    spec = report.catalogue.game.cards
    for entry in {unit.entry.key: unit.entry for unit in report.root.walk()}.values():
        card = report.shelf.cards.get(entry.key)
        if not (spec and card):
            continue
        values = {"points": card.points, "availability": card.availability, **dict(card.stats)}
        values |= card.details
        if card.abilities is not None:
            names = sorted(report.shelf.ability(text, spec.abilities).name for text in card.abilities)
            values["abilities"] = ", ".join(names) or "none"
        for attack in card.attacks:
            parts = [*(f"{name} {value}" for name, value in sorted(attack.stats)), *sorted(attack.abilities)]
            values[f"attack {attack.name}"] = ", ".join(parts)
        # Two factions can have different models of one name.
        model = (
            f"{entry.name} ({report.faction.name})" if report.shelf.listed(entry.name) and entry.faction else entry.name
        )
        yield from ([model, name, str(value)] for name, value in values.items() if value is not None)


@transaction.atomic
def enter(event: Event, source: Source, player: str = "") -> EventEntry:
    report = judged(event, source.content)
    player = player or report.roster.player or source.label
    bounds.check_text(player, "The player's name")
    report = replace(report, roster=replace(report.roster, player=player))
    return event.entries.create(player=player, copy=store.freeze(report, None), card_values=list(card_values(report)))


@transaction.atomic
def hand_in(event: Event, source: Source, player: str, sender: Owner) -> EventEntry:
    """Replaces the sender's earlier list under that name, unless they may have seen the others since."""
    entry = enter(event, source, player)
    if not event.lists_shown:
        earlier = [
            old.pk for old in event.entries.filter(sender=sender) if old.player.casefold() == entry.player.casefold()
        ]
        withdraw(event.entries.filter(pk__in=earlier), sender)
    entry.sender = sender
    entry.save(update_fields=["sender"])
    return entry


@transaction.atomic
def withdraw(entries: QuerySet[EventEntry], keeper: Owner) -> None:
    """Each frozen copy passes to who handed it in, or else to `keeper`, so that its link goes on working."""
    for entry in entries:
        FrozenCopy.objects.filter(evententry=entry).update(owner=entry.sender_id or keeper.pk)
    entries.delete()


def judge_again(event: Event) -> None:
    """After its limit or its rules have changed. A frozen copy never changes, so each list gets a new one."""
    entries = list(event.entries.exclude(copy=None).values_list("pk", flat=True))
    for done, entry_id in enumerate(entries):
        long_work.progress(done, len(entries))
        with transaction.atomic():
            entry = event.entries.select_related("copy").filter(pk=entry_id).first()
            if entry is None or entry.copy is None:
                continue
            old = entry.copy
            try:
                report = judged(event, old.document)
                entry.copy, entry.card_values = store.freeze(report, None), list(card_values(report))
            except RosterError as error:
                entry.copy, entry.error, entry.source = None, str(error), old.text[:20_000]
            entry.save()
            FrozenCopy.objects.filter(pk=old.pk).update(owner=entry.sender_id or event.owner_id)


def check_room(event: Event, more: int) -> None:
    bounds.check_count(more, "lists in one batch", BATCH)
    bounds.check_count(event.entries.count() + more, "lists in one event", ENTRIES)


def enter_all(event: Event, sources: list[Source]) -> list[EventEntry]:
    """A list that cannot be read is kept with the reason, and the rest go on."""
    entries = []
    for done, source in enumerate(sources):
        long_work.progress(done, len(sources))
        try:
            entries.append(enter(event, source))
        except RosterError as error:
            text = source.content if isinstance(source.content, str) else ""
            text = re.sub(r"[?&]key=\S*", "", text) if not LINK.match(text) else ""  # An edit link is a secret.
            label, reason, text = (bounds.UNPRINTABLE.sub("", part) for part in (source.label, str(error), text))
            entries.append(event.entries.create(player=label, error=reason, source=text[:20_000]))
    return entries


def typed_values(entries: list[EventEntry]) -> list[dict[str, list[Typed]]]:
    """For each entry, its typed values by model, with what other lists say where they differ."""
    seen: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)  # Each distinct value, and who has it.
    for entry in entries:
        for model, name, value in entry.card_values:
            seen[model.casefold(), name.casefold()][value.casefold()] = f"{entry.player} has {value}"
    result = []
    for entry in entries:
        models = defaultdict(list)
        for model, name, value in entry.card_values:
            rivals = seen[model.casefold(), name.casefold()]
            others = list(islice((who for other, who in rivals.items() if other != value.casefold()), RIVALS_SHOWN))
            more = [f"and {len(rivals) - 1 - len(others)} more"] if len(rivals) - 1 > len(others) else []
            models[model].append(Typed(name, value, "; ".join(others + more)))
        result.append(dict(models))
    return result
