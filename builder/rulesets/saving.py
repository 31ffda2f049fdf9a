"""What the pages that change a ruleset share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.http import HttpRequest

from builder.common import rates
from builder.common.pages import GamePage
from builder.owners.visitors import owner_of
from factions.catalogue import Catalogue, Ruleset
from rosters.models import RulesetVersion, StoredRuleset
from rosters.rulesets import versions
from rosters.rulesets.amending import Draft


@dataclass
class RulesetPage(GamePage):
    """Its template extends rulesets/ruleset.jinja."""

    version: RulesetVersion
    can_edit: bool = field(default=True, kw_only=True)

    @property
    def ruleset(self) -> Ruleset | None:
        return self.catalogue.ruleset


def opened(request: HttpRequest, ruleset_id: str) -> tuple[RulesetVersion, StoredRuleset, Catalogue]:
    version = versions.editable(owner_of(request), ruleset_id)
    assert version.ruleset
    return version, version.ruleset, versions.catalogue(version)


def save(
    request: HttpRequest, version: RulesetVersion, change: Callable[[RulesetVersion], tuple[str, str]]
) -> RulesetVersion:
    rates.spend(request, "saves of a ruleset")
    return versions.save(str(version.ruleset_id), change)


def amend(request: HttpRequest, version: RulesetVersion, change: Callable[[Draft, Catalogue], str]) -> RulesetVersion:
    """`change` works on the newest version, and gives a label."""

    def rewrite(current: RulesetVersion) -> tuple[str, str]:
        draft = Draft(current.text)
        untouched = draft.text()
        label = change(draft, versions.catalogue(current))
        return current.text if draft.text() == untouched else draft.text(), label

    return save(request, version, rewrite)
