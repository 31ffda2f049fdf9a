"""A stored roster as a record, and back. The id of its ruleset is another on each site."""

from dataclasses import replace

from rosters.formats import roster_json
from rosters.formats.roster_json import RosterDocument
from rosters.models import Owner
from rosters.rulesets import versions


def with_its_ruleset(stored: str) -> RosterDocument:
    return RosterDocument.model_validate_json(versions.with_text(stored))


def as_stored(owner: Owner, document: RosterDocument) -> str:
    ruleset = versions.for_import(owner, document.ruleset, document.ruleset_text)
    return roster_json.dump(replace(roster_json.roster_from(document), ruleset=ruleset))
