"""The one door for writing rulesets. Each save is a version that never changes."""

import json
import re
from collections.abc import Callable

from django.db import transaction
from django.http import Http404

from factions.catalogue import Catalogue
from factions.library import library
from factions.rulesets.loading import digest_of, tidy
from rosters.engine.bounds import check_count
from rosters.engine.edits import moved_to
from rosters.engine.roster import Roster, RosterError
from rosters.formats.house_rules import catalogue_of
from rosters.models import Owner, RulesetVersion, StoredRuleset, public_id

MOST_VERSIONS = 1000
MOST_RULESETS = 200  # Of one player.
ID = re.compile("[a-z0-9]{16,24}")
LINK = re.compile(r"(?:/h/|/games/house-|^)([a-z0-9]{16,24})\b")


class Overtaken(RosterError):
    """Another version was saved since the player looked."""


def text_of(version_id: str) -> str | None:
    versions = RulesetVersion.objects.filter(pk=version_id) if ID.fullmatch(version_id) else ()
    return next((version.text for version in versions), None)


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
    return rules, moved_to(roster, rules)


def editable(owner: Owner | None, ruleset_id: str) -> RulesetVersion:
    if not (owner and owner.rulesets.filter(pk=ruleset_id).exists()):
        raise Http404
    return find(ruleset_id)


def add_version(stored: StoredRuleset, number: int, loaded: Catalogue, label: str) -> RulesetVersion:
    assert loaded.ruleset
    stored.name, stored.game = loaded.ruleset.name, loaded.id
    stored.save(update_fields=["name", "game"])
    return stored.versions.create(id=loaded.ruleset.id, number=number, text=loaded.ruleset.text, label=label[:300])


def create(owner: Owner, text: str, label: str, origin: str = "") -> RulesetVersion:
    """One from a download takes the id that the rosters beside it will give its text."""
    check_count(owner.own_rulesets.count() + 1, "rulesets", MOST_RULESETS)
    is_free = origin and text_of(digest_of(text)) is None
    loaded = library().load(text, digest_of(text) if is_free else public_id())
    with transaction.atomic():
        stored = StoredRuleset.objects.create(owner=owner, origin=origin)
        stored.editors.add(owner)
        return add_version(stored, 1, loaded, label)


def save(ruleset_id: str, change: Callable[[RulesetVersion], tuple[str, str]]) -> RulesetVersion:
    """`change` gives the new text and a label. Loading is slow, so it runs outside the lock, and again if overtaken."""
    for _ in range(3):
        current = find(ruleset_id)
        text, label = change(current)
        if tidy(text) == current.text:
            return current
        check_count(current.number + 1, "versions of one ruleset (make a copy to go on)", MOST_VERSIONS)
        loaded = library().load(text, public_id())
        with transaction.atomic():
            stored = StoredRuleset.objects.select_for_update().filter(pk=ruleset_id).first()
            if stored and not stored.versions.filter(number__gt=current.number).exists():
                return add_version(stored, current.number + 1, loaded, label)
    raise Overtaken("Someone else is saving this ruleset just now. Try again.")
