"""Rulesets with their versions."""

from factions.rulesets.loading import tidy
from factions.rulesets.text import RulesetError
from rosters.imports.kind import SAME, Age, Comparison, Kind, State, age_of
from rosters.imports.records import RulesetRecord, VersionRecord
from rosters.models import RulesetVersion, StoredRuleset, public_id
from rosters.rulesets import versions
from rosters.rulesets.differences import since
from rosters.rulesets.games import library


def record_of(stored: StoredRuleset) -> RulesetRecord:
    rows = stored.versions.order_by("number").values("label", "created", "text")
    return RulesetRecord(name=stored.name, versions=[VersionRecord.model_construct(**row) for row in rows])


def texts_of(record: RulesetRecord) -> list[str]:
    return [tidy(one.text) for one in record.versions]


def what_differs(own: str, offered: str) -> list[str]:
    try:
        come, go = since(library().load(own), library().load(offered))
    except RulesetError:  # The game's data has changed under one of them.
        return []
    return [*(f"Now: {words}" for words in come), *(f"No longer: {words}" for words in go)]


class Rulesets(Kind[RulesetRecord]):
    NAME, ONE, MANY = "ruleset", "ruleset", "rulesets"
    record = RulesetRecord

    def find(self, key: str) -> StoredRuleset | None:
        return StoredRuleset.objects.held_by(self.owner).first_known_as(key)

    def here(self, key: str) -> RulesetRecord | None:
        stored = self.find(key)
        return record_of(stored) if stored else None

    def title(self, record: RulesetRecord) -> str:
        return record.name

    def compare(self, key: str, here: RulesetRecord, offered: RulesetRecord) -> Comparison:
        own, theirs = texts_of(here), texts_of(offered)
        if own[-1] == theirs[-1]:
            return SAME
        age = age_of(theirs, own)
        return Comparison(State.DIFFERS, [age.value, *what_differs(own[-1], theirs[-1])], age is Age.NEWER)

    def put(self, key: str, record: RulesetRecord) -> None:
        """It gains the versions that it lacks, so that the rosters beside it find theirs among its own."""
        stored = self.find(key) or versions.start(self.owner, key)
        stored.row.select_for_update().first()
        known, texts = list(stored.versions.values_list("text", flat=True)), texts_of(record)
        earlier = [(one, text) for one, text in zip(record.versions, texts[:-1], strict=False) if text not in known]
        RulesetVersion.objects.bulk_create(
            RulesetVersion(ruleset=stored, number=number, label=one.label, created=one.created, text=text)
            for number, (one, text) in enumerate(earlier, len(known) + 1)
        )
        label = self.label if known else record.versions[-1].label
        versions.add_version(stored, len(known) + len(earlier) + 1, library().load(texts[-1], public_id()), label)

    def remove(self, key: str) -> None:
        if stored := self.find(key):
            versions.delete(stored)
