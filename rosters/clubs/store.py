"""Making a club, who belongs to it, and what it offers its members."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from factions.names import key
from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events import players, settings
from rosters.events.changes import changing as changing_event
from rosters.lists import store as list_store
from rosters.models import CardSet, Club, ClubList, ClubMember, Event, EventEntry, FrozenCopy, Owner, StoredRuleset
from rosters.models.write_lock import write_lock

MOST_MEMBERS, MOST_EVENTS = 1000, 500
MOST_LISTS = 50  # Of one member.
MOST_DEFAULTS = 20  # Rulesets, and as many card sets.


@contextmanager
def changing(club: Club) -> Iterator[None]:
    with write_lock(), transaction.atomic():
        try:
            club.refresh_from_db(from_queryset=Club.objects.select_for_update())
        except Club.DoesNotExist:
            raise RosterError("This club has been deleted.") from None
        yield


def check_facts(facts: Mapping[str, Any]) -> None:
    bounds.check_text(facts.get("name", ""))
    bounds.check_text(facts.get("description", ""), bounds.NOTES)
    if not facts.get("name", "given").strip():
        raise RosterError("Give the club a name.")


@transaction.atomic
def create(founder: Owner, own_name: str, facts: Mapping[str, Any]) -> Club:
    check_facts(facts)
    club = Club.objects.create(**facts)
    club.people.create(owner=founder, name=players.clean_name(own_name), is_organiser=True)
    club.members.add(founder)
    return club


def change(club: Club, facts: Mapping[str, Any]) -> None:
    check_facts(facts)
    club.row.update(**facts)


def namesake(club: Club, name: str) -> ClubMember | None:
    return next((one for one in club.people.all() if key(one.name) == key(name)), None)


def join(club: Club, newcomer: Owner, name: str) -> None:
    """One who has left, or came with an import, gets their record back by giving the same name."""
    with changing(club):
        if club.member(newcomer):
            return
        if club.people.filter(owner=newcomer, is_removed=True).exists():
            raise RosterError("An organiser has removed you from this club.")
        name = players.clean_name(name)
        member = namesake(club, name) or ClubMember(club=club, name=name)
        if member.owner_id or member.is_removed:
            raise RosterError(
                f"{member} is in this club already. If that is you on another phone, use your recovery code, or ask "
                "an organiser to free the name. If not, add a surname or an initial."
            )
        members = club.people.count() + (member.pk is None)
        bounds.check_count(members, MOST_MEMBERS, "A club can have at most {most} members.")
        member.owner = newcomer
        member.save()
        club.members.add(newcomer)


def rename(member: ClubMember, name: str) -> None:
    name = players.clean_name(name)
    if namesake(member.club, name) not in (None, member):
        raise RosterError(f"The name {name} is already in use. Add a surname or an initial.")
    member.name = name
    member.save()


def check_other_organiser(member: ClubMember) -> None:
    others = member.club.people.filter(is_organiser=True).exclude(owner=None).exclude(owner=member.owner)
    if member.is_organiser and not others.exists():
        raise RosterError("A club needs an organiser. Make someone else one first.")


def set_organiser(member: ClubMember, is_organiser: bool) -> None:
    """Organisers run the club's events too."""
    if not member.is_here or member.owner is None:
        raise RosterError(f"{member} is not in the club any more.")
    if not is_organiser:
        check_other_organiser(member)
    member.club.people.filter(owner=member.owner).update(is_organiser=is_organiser)
    for event in member.club.events.all():
        if is_organiser:
            event.members.add(member.owner)
        else:
            event.members.remove(member.owner)


def remove(member: ClubMember, *, bars: bool) -> None:
    """Without `bars`, the name is only freed for its player's new phone."""
    if member.is_here and member.owner:
        set_organiser(member, False)
        member.club.members.remove(member.owner)
        FrozenCopy.objects.filter(clublist__member=member).delete()
    member.club.people.filter(pk=member.pk).update(is_removed=bars, owner=member.owner if bars else None)


def add_event(club: Club, event: Event) -> None:
    events = club.events.exclude(pk=event.pk).count() + 1
    bounds.check_count(events, MOST_EVENTS, "A club can have at most {most} events.")
    with changing_event(event):
        event.row.update(club=club)
        event.members.add(*club.people.filter(is_organiser=True).exclude(owner=None).values_list("owner", flat=True))


def create_event(club: Club, organiser: Owner, facts: Mapping[str, Any]) -> Event:
    with changing(club):
        event = settings.create(organiser, facts)
        add_event(club, event)
    return event


def remove_event(event: Event) -> None:
    with changing_event(event):
        event.row.update(club=None)


def enter_event(member: ClubMember, event: Event) -> EventEntry:
    """A second tap finds the first's row, and a member whom the desk has added asks for that one."""
    assert member.owner
    with changing_event(event):
        own = EventEntry.objects.held_by(member.owner).filter(event=event).order_by("pk")
        alike = [entry for entry in players.namesakes(event, member.name) if key(entry.player) == key(member.name)]
        mine = next((entry for entry in alike if entry in own), None)
        if entry := mine or (None if event.is_held_by(member.owner) else own.first()):
            return entry
        if added := next((entry for entry in alike if entry.owner_id is None), None):
            players.claim(added, member.owner)
            return added
        return players.enter(event, member.name, member.owner, member.club.name)


def offer_ruleset(club: Club, ruleset: StoredRuleset) -> None:
    bounds.check_count(club.rulesets.count() + 1, MOST_DEFAULTS, "A club can offer at most {most} sets of house rules.")
    club.rulesets.add(ruleset)


def offer_cards(club: Club, cards: CardSet) -> None:
    bounds.check_count(club.card_sets.count() + 1, MOST_DEFAULTS, "A club can offer at most {most} sets of cards.")
    club.card_sets.add(cards)


def withdraw_offer(club: Club, thing_id: str) -> None:
    club.rulesets.remove(*club.rulesets.filter(pk=thing_id))
    club.card_sets.remove(*club.card_sets.filter(pk=thing_id))


def put_on_show(member: ClubMember, copy: FrozenCopy) -> None:
    sheet = list_store.sheet_of(copy)
    member.lists.create(copy=copy, game=sheet.game, faction=sheet.faction, size=sheet.limit, verdict=sheet.verdict)


def show_list(member: ClubMember, report: Report) -> None:
    """A second tap shows nothing more."""
    bounds.check_count(member.lists.count() + 1, MOST_LISTS, "A member can show at most {most} lists.")
    copy = list_store.freeze(report, member.owner, with_notes=False)
    if member.lists.filter(copy__document=copy.document).exists():
        copy.delete()
    else:
        put_on_show(member, copy)


def hide_list(shown: ClubList) -> None:
    shown.copy.delete()


def delete(club: Club) -> None:
    """Its events stay with their organisers."""
    FrozenCopy.objects.filter(clublist__member__club=club).delete()
    club.row.delete()
