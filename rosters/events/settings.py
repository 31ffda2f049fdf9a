"""An event's own facts. Forms, the API and imports all write them here, and so share one set of checks."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from factions.names import listing
from rosters.campaigns import corrections, sets, warbands
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events.changes import current_round, log, open_tables
from rosters.events.hand_ins import lists_of
from rosters.events.lists import rules_of
from rosters.events.rounds import pause_clock
from rosters.models import Event, Owner, RulesetVersion
from rosters.rulesets import versions
from rosters.rulesets.games import library

YEARS = range(2000, 2100)
TEXTS = ("name", "game", "place")
DATES = {"starts": "The start is in the year {year}.", "deadline": "Lists are due in the year {year}."}
DUE = {"due": "The last day of a round is in the year {year}."}
WORDS = {"starts": "start", "is_league": "kind", "game": "rules", "ruleset": "rules"}


def check_date(when: date | None, sentence: str) -> None:
    if when and when.year not in YEARS:
        raise RosterError(f"{sentence.format(year=when.year)} The year must be from {YEARS[0]} to {YEARS[-1]}.")


def check_facts(facts: Mapping[str, Any]) -> None:
    """Those that are given."""
    for name, value in facts.items():
        if name in TEXTS:
            bounds.check_text(value)
        elif name in DATES:
            check_date(value, DATES[name])
        elif name == "description":
            bounds.check_text(value, bounds.NOTES)
        elif name == "limit":
            bounds.check_limit(value)
    if not facts.get("name", "given").strip():
        raise RosterError("Give the event a name.")


def create(owner: Owner | None, facts: Mapping[str, Any]) -> Event:
    """`campaign` names the set of rules that makes it one."""
    check_facts(facts)
    event = Event(owner=owner, averages_schedule=True)
    for name, value in facts.items():
        if name != "campaign":
            setattr(event, name, value)
    if facts.get("campaign") and (catalogue := rules_of(event)):
        versions.keep(catalogue := sets.with_set(library(), catalogue, facts["campaign"]))
        event.ruleset, event.is_league, event.is_campaign = catalogue.ruleset_id, True, True
    event.save(force_insert=True)
    return event


def write(event: Event, facts: Mapping[str, Any]) -> dict[str, Any]:
    """Inside `changing`. Gives those that were different."""
    changed = {name: value for name, value in facts.items() if getattr(event, name) != value}
    check_facts(changed)
    earlier_limit = event.limit
    for name, value in changed.items():
        setattr(event, name, value)
    event.save(update_fields=list(changed))
    if event.is_campaign and changed.keys() & {"ruleset", "limit"}:
        warbands.follow_the_event(event, earlier_limit)
    if "scheme" in changed:
        corrections.follow_results(event)
    return changed


def change(event: Event, facts: Mapping[str, Any]) -> bool:
    """By an organiser, inside `changing`. Says whether the lists must be judged again."""
    has_lists = lists_of(event).exclude(is_replaced=True, waits_because="").exists()
    if facts.get("game", event.game) != event.game and (has_lists or event.is_campaign):
        raise RosterError(
            "A campaign keeps its game." if event.is_campaign else "Its lists are for another game. Remove them first."
        )
    if facts.get("is_league", event.is_league) != event.is_league and current_round(event):
        raise RosterError("An event cannot become a league, or stop being one, while any round is paired.")
    if event.is_league and not facts.get("is_league", True) and lists_of(event).filter(list_round__gt=1).exists():
        raise RosterError("It has lists for later rounds, which only a league can use.")
    if changed := write(event, facts):
        limit = f" The limit is {changed['limit']}." if "limit" in changed else ""
        log(event, f"The event’s {listing(dict.fromkeys(WORDS.get(name, name) for name in changed))} changed.{limit}")
    return has_lists and not event.is_campaign and bool(changed.keys() & {"limit", "game", "ruleset", "is_league"})


def set_closed(event: Event, is_closed: bool, *, even_if_unplayed: bool = False) -> None:
    missing = list(open_tables(event)[:10]) if is_closed and not even_if_unplayed else []
    if missing:
        raise RosterError(f"The event was not closed, as there is no result yet for: {'; '.join(map(str, missing))}.")
    for running in event.rounds.exclude(clock_ends=None) if is_closed else ():
        pause_clock(running)
    if write(event, {"is_closed": is_closed}):
        log(event, "The event was closed." if is_closed else "The event was opened again.")


def set_lists_shown(event: Event, are_shown: bool) -> None:
    event.lists_were_shown |= event.lists_shown or are_shown
    event.lists_shown = are_shown
    event.save()
    log(event, "The lists were shown." if are_shown else "The lists were hidden.")


def take_newer_rules(event: Event) -> RulesetVersion | None:
    """Gives the version that it took, if there was one."""
    newer = versions.newer_than(event.ruleset)
    if newer:
        write(event, {"ruleset": newer.pk, "game": versions.catalogue(newer).id})
        log(event, f"The ruleset is now version {newer.number}.")
    return newer
