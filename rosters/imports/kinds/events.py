"""Events, each with its players, lists, rounds and log."""

from typing import NamedTuple

from factions.names import plural
from factions.rulesets.loading import digest_of
from rosters.events.players import delete_event
from rosters.imports.kind import SAME, Age, Comparison, Kind, State, age_of
from rosters.imports.kinds.event_records import EventWriter, record_of
from rosters.imports.records import EntryRecord, WholeEvent
from rosters.models import Event

LABELS = {
    "name": "Name",
    "limit": "Limit",
    "starts": "Start",
    "deadline": "Lists due",
    "place": "Place",
    "description": "Description",
    "pairing": "Pairing",
    "is_league": "A league",
    "is_closed": "Closed",
    "lists_shown": "Lists shown",
    "cut": "Knockout",
}
NO_RESULT = "no result"


class Fact(NamedTuple):
    words: str
    identity: object = None  # Tells apart two that read alike.


def facts_of(event: WholeEvent) -> dict[str, Fact]:
    head = event.head
    own = vars(head.details) | vars(head)
    shown = {name: "yes" if own[name] is True else str(own[name] or "") for name in LABELS}
    facts = {label: Fact(shown[name]) for name, label in LABELS.items() if shown[name]}
    facts["Rules"] = Fact("house rules" if head.ruleset else head.game, digest_of(head.ruleset_text))
    if head.scheme:
        facts["Ranking"] = Fact(head.scheme.in_words("points"))
    for entry in (entry for entry in event.entries if not entry.is_earlier):
        state = [entry.status, entry.club, "checked in" if entry.is_checked_in else ""]
        state += [f"{points:+d}: {why}" for points, why in entry.adjustments]
        facts[f"Player {entry.player}"] = Fact(", ".join(filter(None, state)))
        if entry.warband:
            ledger = entry.warband.lines
            funds = sum(line.money for line in ledger if not line.void_because)
            facts[f"Ledger of {entry.player}"] = Fact(f"{plural(len(ledger), 'line')}, which come to {funds}")
        if entry.frozen:
            words = f"{entry.frozen.title}, {entry.frozen.sheet.spent}"
            facts[f"List of {entry.player}"] = Fact(words, entry.frozen.id)
    if story := head.campaign:
        facts["Story"] = Fact(
            f"{plural(len(story.posts), 'post')}; territories: {len(story.territories)}", len(story.moves)
        )
    for one in event.rounds:
        plan = [one.scenario, f"{one.minutes} minutes", one.due and f"by {one.due}", one.limit and f"limit {one.limit}"]
        facts[f"Round {one.number}"] = Fact(", ".join(map(str, filter(None, plan))))
        for table in one.tables:
            score = f"{table.scores[0]} to {table.scores[1]}" if table.scores else NO_RESULT
            facts[f"Round {one.number}, {' v '.join(table.players)}"] = Fact(score if table.number else "a bye")
    return facts


def lists_in(event: WholeEvent) -> set[str]:
    return {entry.frozen.id for entry in event.entries if entry.frozen}


def replaces(offered: EntryRecord, own: EntryRecord) -> bool:
    if offered.frozen and own.frozen and offered.frozen.id == own.frozen.id and own.is_earlier:
        return True
    is_one_player = offered.id == own.id if offered.id else offered.player == own.player
    return is_one_player and not (offered.is_earlier or own.is_earlier)


class Events(Kind[WholeEvent]):
    NAME, ONE, MANY = "event", "event", "events"
    record = WholeEvent

    def find(self, key: str) -> Event | None:
        return Event.objects.held_by(self.owner).first_known_as(key)

    def here(self, key: str) -> WholeEvent | None:
        event = self.find(key)
        return record_of(event, self.owner, key) if event else None

    def title(self, record: WholeEvent) -> str:
        return record.head.name

    def merged(self, here: WholeEvent, offered: WholeEvent) -> WholeEvent:
        if offered.is_complete:
            return offered
        kept = [own for own in here.entries if not any(replaces(entry, own) for entry in offered.entries)]
        rounds = {one.number: one for one in (*here.rounds, *offered.rounds)}
        return offered.model_copy(update={"entries": kept + offered.entries, "rounds": list(rounds.values())})

    def compare(self, key: str, here: WholeEvent, offered: WholeEvent) -> Comparison:
        own, theirs = facts_of(here), facts_of(offered)
        changed = [label for label in theirs | own if own.get(label) != theirs.get(label)]
        details = [
            f"{label}: {theirs[label].words}" + (f" (yours: {own[label].words})" if label in own else "")
            if label in theirs
            else f"Takes away {label}: {own[label].words}"
            for label in changed
        ]
        if more := len(lists_in(offered) - lists_in(here)):
            details.append(f"{plural(more, 'list')} that yours lacks")
        if not details:
            return SAME
        logs = [[(line.created, line.words) for line in event.head.log] for event in (offered, here)]
        age = age_of(*logs) if all(logs) else Age.APART
        loses_nothing = all(label not in own or own[label].words == NO_RESULT for label in changed)
        if loses_nothing and age is not Age.OLDER:
            return Comparison(State.DIFFERS, ["This only adds to yours.", *details], is_ticked=True)
        return Comparison(State.DIFFERS, [age.value, *details], age is Age.NEWER)

    def put(self, key: str, record: WholeEvent) -> None:
        EventWriter(self.owner, record, self.label).write(self.find(key))

    def remove(self, key: str) -> None:
        if event := self.find(key):
            delete_event(event)
