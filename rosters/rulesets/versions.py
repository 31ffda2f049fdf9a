"""The one door for writing rulesets. Each save is a version that never changes."""

import json
import re
from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from factions.catalogue import HOUSE, OWN_GAME, Catalogue
from factions.rulesets.loading import digest_of, tidy
from rosters.engine.bounds import check_count
from rosters.engine.edits import moved_to
from rosters.engine.roster import Roster, RosterError
from rosters.formats.house_rules import catalogue_of
from rosters.models import Battle, Event, FrozenCopy, Owner, Revision, RulesetVersion, StoredRuleset, public_id
from rosters.owners import access
from rosters.rulesets.amending import Draft
from rosters.rulesets.games import ID, library, text_of

MOST_VERSIONS = 1000
MOST_RULESETS = 200  # Of one player.
NAMED = re.compile(r'"ruleset": ?"([a-z0-9]{16,24})"')  # In a stored roster.
LINK = re.compile(r"(?:/h/|/games/house-|^)([a-z0-9]{16,24})\b")


class Overtaken(RosterError):
    """Another version was saved since the player looked."""


def keep(catalogue: Catalogue) -> None:
    """Whatever stores a roster stores the version that came in its file."""
    if catalogue.ruleset and not RulesetVersion.objects.filter(pk=catalogue.ruleset.id).exists():
        RulesetVersion.objects.get_or_create(pk=catalogue.ruleset.id, defaults={"text": catalogue.ruleset.text})


def with_text(document: str) -> str:
    """A stored roster as a file that opens on any site."""
    data = json.loads(document) if '"ruleset"' in document else {}
    if "ruleset" not in data:
        return document
    return json.dumps(data | {"ruleset_text": text_of(data["ruleset"])}, ensure_ascii=False, separators=(",", ":"))


def newest(ruleset_id: str) -> RulesetVersion | None:
    return RulesetVersion.objects.filter(ruleset=ruleset_id).select_related("ruleset").order_by("-number").first()


def find(some_id: str) -> RulesetVersion:
    """A ruleset's id stands for its newest version."""
    found = ID.fullmatch(some_id) and (newest(some_id) or RulesetVersion.objects.filter(pk=some_id).first())
    if not found:
        raise Http404
    return found


def linked(link: str) -> RulesetVersion:
    """A link is never fetched: its id is looked up in this site's database."""
    match = LINK.search(link.strip())
    try:
        return find(match[1] if match else "")
    except Http404:
        raise RosterError("That link is not to a ruleset on this site.") from None


def newer_than(version_id: str) -> RulesetVersion | None:
    if not version_id:
        return None
    later = RulesetVersion.objects.filter(ruleset__versions=version_id).defer("text").order_by("-number").first()
    return later if later and later.pk != version_id else None


def catalogue(version: RulesetVersion) -> Catalogue:
    return catalogue_of(library(), version.pk)


def moved(roster: Roster, version_id: str) -> tuple[Catalogue, Roster]:
    """With no version, back to the book."""
    if not (version_id or library().has_book(roster.game)):
        raise RosterError("This game is a player’s own, and has no book to go back to.")
    rules = catalogue_of(library(), version_id) if version_id else library().book(roster.game)
    return rules, moved_to(roster, rules, library().ruleset(roster.ruleset) if roster.ruleset else None)


def editable(owner: Owner | None, ruleset_id: str) -> RulesetVersion:
    return find(access.held(StoredRuleset.objects.all(), owner, ruleset_id).pk)


def add_version(stored: StoredRuleset, number: int, loaded: Catalogue, label: str) -> RulesetVersion:
    assert loaded.ruleset
    stored.name, stored.game = loaded.ruleset.name, loaded.id
    stored.save(update_fields=["name", "game"])
    return stored.versions.create(id=loaded.ruleset.id, number=number, text=loaded.ruleset.text, label=label[:300])


def start(owner: Owner, origin: str = "") -> StoredRuleset:
    rulesets = StoredRuleset.objects.owned_by(owner).count() + 1
    check_count(rulesets, MOST_RULESETS, "You can keep at most {most} rulesets.")
    return StoredRuleset.objects.create(owner=owner, origin=origin)


def create(owner: Owner, text: str, label: str) -> RulesetVersion:
    loaded = library().load(text, public_id())
    with transaction.atomic():
        return add_version(start(owner), 1, loaded, label)


def as_the_same_game(text: str, game: str) -> Catalogue:
    """A whole game's id comes from its name. Collections and events hold that id, so a new name must not change it."""
    loaded = library().load(text, public_id())
    if loaded.id == game or not (loaded.id.startswith(OWN_GAME) and game.startswith(OWN_GAME)):
        return loaded
    draft = Draft(text)
    draft.set(("id",), game.removeprefix(OWN_GAME))
    return library().load(draft.text(), public_id())


def save(ruleset_id: str, change: Callable[[RulesetVersion], tuple[str, str]]) -> RulesetVersion:
    """`change` gives the new text and a label. Loading is slow, so it runs outside the lock, and again if overtaken."""
    for _ in range(3):
        current = find(ruleset_id)
        text, label = change(current)
        if tidy(text) == current.text:
            return current
        check_count(
            current.number + 1, MOST_VERSIONS, "A ruleset can have at most {most} versions, so make a copy to go on."
        )
        loaded = as_the_same_game(text, current.ruleset.game if current.ruleset else "")
        with transaction.atomic():
            stored = StoredRuleset.objects.select_for_update().filter(pk=ruleset_id).first()
            if stored and not stored.versions.filter(number__gt=current.number).exists():
                return add_version(stored, current.number + 1, loaded, label)
    raise Overtaken("Someone else is saving this ruleset just now. Try again.")


def delete(stored: StoredRuleset) -> None:
    """Its versions stay for as long as anything is under them."""
    stored.delete()


def unused() -> QuerySet[RulesetVersion]:
    """Those of no ruleset, which no roster, frozen copy, battle or event names."""
    loose = RulesetVersion.objects.filter(ruleset=None)
    if not loose.exists():
        return loose
    used = set(Event.objects.values_list("ruleset", flat=True))
    used |= {address.removeprefix(HOUSE) for address in Battle.objects.values_list("address", flat=True).distinct()}
    for rows in (Revision.objects.all(), FrozenCopy.objects.all()):
        for document in rows.filter(document__contains='"ruleset"').values_list("document", flat=True).iterator():
            used.update(NAMED.findall(document))
    return loose.filter(pk__in=set(loose.values_list("pk", flat=True)) - used)


def for_import(owner: Owner, version_id: str, text: str) -> str:
    """The id here of a version that came in a download. One of the player's own rulesets comes before any other."""
    if not text:
        return version_id
    own = RulesetVersion.objects.filter(ruleset__in=StoredRuleset.objects.held_by(owner), text=tidy(text))
    if ids := list(own.order_by("number").values_list("pk", flat=True)):
        return version_id if version_id in ids else ids[-1]
    imported = StoredRuleset.objects.owned_by(owner).values("origin")
    others = RulesetVersion.objects.filter(pk=version_id, text=tidy(text)).exclude(ruleset__in=imported)
    if others.exists():
        return version_id
    return RulesetVersion.objects.get_or_create(pk=digest_of(text), defaults={"text": tidy(text)})[0].pk
