"""Rosters with their history, and their photos."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from factions.names import plural
from factions.rulesets.loading import digest_of
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats import roster_json
from rosters.formats.house_rules import with_carried
from rosters.formats.reading import judge
from rosters.formats.roster_json import RosterDocument
from rosters.imports.kind import SAME, Age, Comparison, Kind, State, age_of
from rosters.imports.records import PhotoRecord, Receipt, RevisionRecord, RosterRecord
from rosters.lists import store
from rosters.lists.differences import differences
from rosters.lists.receipts import NO_RECEIPT
from rosters.lists.titles import title_of
from rosters.models import FrozenCopy, Photo, Revision, StoredRoster
from rosters.photos import store as photo_store
from rosters.rulesets import versions
from rosters.rulesets.games import library, text_of


def record_of(stored: StoredRoster) -> RosterRecord:
    revisions = [
        RevisionRecord.model_construct(
            label=one.label,
            name=one.name,
            created=one.created,
            receipt=None if one.receipt == NO_RECEIPT else Receipt.model_validate_json(one.receipt),
            roster=RosterDocument.model_validate_json(one.document),
        )
        for one in stored.revisions.order_by("number")
    ]
    named = sorted({one.roster.ruleset for one in revisions} - {""})
    rulesets = {version_id: text_of(version_id) or "" for version_id in named}
    return RosterRecord(family=stored.family, folder=stored.folder, revisions=revisions, rulesets=rulesets)


def states_of(record: RosterRecord) -> list[str]:
    """Equal for equal choices, whatever id their ruleset has on each site."""
    digests = {version_id: digest_of(text) for version_id, text in record.rulesets.items() if text}
    return [
        one.roster.model_dump_json(exclude={"ruleset", "ruleset_text"}) + digests.get(one.roster.ruleset, "")
        for one in record.revisions
    ]


def unknown_names(here: RosterRecord, offered: RosterRecord) -> list[RevisionRecord]:
    known = {(one.name, state) for one, state in zip(here.revisions, states_of(here), strict=True)}
    pairs = zip(offered.revisions, states_of(offered), strict=True)
    return [one for one, state in pairs if one.name and (one.name, state) not in known]


def report_of(record: RosterRecord) -> Report:
    document = record.revisions[-1].roster
    roster = with_carried(library(), roster_json.roster_from(document), record.rulesets.get(document.ruleset, ""))
    return judge(library(), roster)


def what_differs(here: RosterRecord, offered: RosterRecord) -> Iterator[str]:
    try:
        come, go = differences(report_of(offered), report_of(here))
    except RosterError:  # Its game is not on this site.
        return
    yield from (f"Adds {words}" for words in come)
    yield from (f"Takes away {words}" for words in go)


class Rosters(Kind[RosterRecord]):
    NAME, ONE, MANY = "roster", "roster", "rosters"
    record = RosterRecord

    def find(self, key: str) -> StoredRoster | None:
        """One in the bin stays there, so that its secret links stay dead."""
        return StoredRoster.objects.live().held_by(self.owner).first_known_as(key)

    def here(self, key: str) -> RosterRecord | None:
        stored = self.find(key)
        return record_of(stored) if stored else None

    def title(self, record: RosterRecord) -> str:
        return title_of(roster_json.roster_from(record.revisions[-1].roster))

    def if_new(self, key: str, offered: RosterRecord) -> Comparison:
        if StoredRoster.objects.owned_by(self.owner).first_known_as(key):
            return Comparison(State.NEW, ["You deleted this roster. If you tick it, it comes back with new links."])
        last = offered.revisions[-1]
        facts = [f"Edited on {last.created:%d %B %Y}", plural(len(offered.revisions), "version")]
        return Comparison(State.NEW, [" · ".join(facts)], is_ticked=True)

    def compare(self, key: str, here: RosterRecord, offered: RosterRecord) -> Comparison:
        own, theirs = states_of(here), states_of(offered)
        names = [f"Adds the named version “{one.name}”" for one in unknown_names(here, offered)]
        if own[-1] == theirs[-1]:
            return Comparison(State.DIFFERS, names, is_ticked=True) if names else SAME
        age = age_of(theirs, own)
        return Comparison(State.DIFFERS, [age.value, *what_differs(here, offered), *names], age is Age.NEWER)

    def revision(self, one: RevisionRecord, rulesets: dict[str, str]) -> Revision:
        roster = replace(roster_json.roster_from(one.roster), ruleset=rulesets.get(one.roster.ruleset, ""))
        receipt = json.dumps(one.receipt.model_dump()) if one.receipt else NO_RECEIPT
        facts = {"label": one.label, "made_by": one.label, "name": one.name, "created": one.created}
        return Revision(document=roster_json.dump(roster), receipt=receipt, **facts)

    def put(self, key: str, record: RosterRecord) -> None:
        """A history only grows: a roster that is here gains the versions that it lacks, and then the present one."""
        stored, wanted = self.find(key), record.revisions
        if stored is None:
            stored = StoredRoster.objects.create(owner=self.owner, origin=key, key_may_delete=False)
        else:
            here = record_of(stored)
            known, named = set(states_of(here)), unknown_names(here, record)
            *earlier, (last, _) = zip(record.revisions, states_of(record), strict=True)
            now = {"label": self.label, "created": timezone.now(), "name": last.name if last in named else ""}
            wanted = [
                *(one for one, state in earlier if state not in known or one in named),
                last.model_copy(update=now),
            ]
        named_rulesets = {one.roster.ruleset for one in wanted} - {""}
        rulesets = {one: versions.for_import(self.owner, one, record.rulesets.get(one, "")) for one in named_rulesets}
        store.append(stored, [self.revision(one, rulesets) for one in wanted])
        stored.row.filter(family="").update(family=record.family)
        stored.row.filter(folder="").update(folder=record.folder)

    def remove(self, key: str) -> None:
        if stored := self.find(key):
            stored.delete()


class Photos(Kind[PhotoRecord]):
    """They come after the things that show them, which may even be in an earlier part of a download."""

    NAME, ONE, MANY = "photo", "photo", "photos"
    IS_LISTED = False
    record = PhotoRecord

    @cached_property
    def keepers(self) -> dict[str, set[StoredRoster | FrozenCopy]]:
        found: dict[str, set[StoredRoster | FrozenCopy]] = defaultdict(set)
        with_photos, mine = Q(document__contains='"photo"'), StoredRoster.objects.owned_by(self.owner)
        for revision in Revision.objects.filter(with_photos, roster__in=mine).select_related("roster"):
            for photo in photo_store.named_in([revision.document]):
                found[photo].add(revision.roster)
        at_events = Q(eventlist__entry__event__owner=self.owner)
        for copy in FrozenCopy.objects.filter(with_photos, Q(owner=self.owner) | at_events).defer("sheet", "text"):
            for photo in photo_store.named_in([copy.document]):
                found[photo].add(copy)
        return found

    @cached_property
    def on_cards(self) -> set[str]:
        return photo_store.on_cards(self.owner)

    def here(self, key: str) -> PhotoRecord | None:
        return PhotoRecord(jpeg=b"") if Photo.objects.filter(pk=key).exists() else None

    def title(self, record: PhotoRecord) -> str:
        return "A photo"

    def put(self, key: str, record: PhotoRecord) -> None:
        if not settings.PHOTOS:
            raise RosterError("This site takes no photos.")
        photo_store.add(record.jpeg)
        photo_store.keep_for_cards(self.owner, self.on_cards & {key})
        for keeper in self.keepers[key]:
            keeper.photos.add(Photo.objects.only("id").get(pk=key))

    def remove(self, key: str) -> None:
        """Pruning deletes it once nothing shows it."""
