"""The shape of a ruleset's `campaign`, and the entries that it adds to a game. docs/campaigns.md explains each key."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from factions.names import did_you_mean
from factions.spec import ChangeSpec, Id, Small, Spec

Percent = Annotated[int, Field(ge=0, le=100)]
ADVANCES, INJURIES, STANDING = LISTS = ("campaign-advances", "campaign-injuries", "campaign-standing")
SLOT, RESTING = "campaign", "sits-out"
MOST_SHOWN = 99  # Experience, on a card.


class IncomeSpec(Spec):
    """Each as a percentage of the starting funds."""

    win: Percent = 0
    draw: Percent = 0
    loss: Percent = 0


class ExperienceSpec(Spec):
    fought: Small = 0
    survived: Small = 0
    kill: Small = 0
    won: Small = 0


class InjurySpec(Spec):
    name: Annotated[str, Field(min_length=1)]
    text: str = ""
    changes: list[ChangeSpec] = []


class AdvanceSpec(InjurySpec):
    xp: Annotated[int, Field(ge=1, le=MOST_SHOWN)]
    cost: Annotated[int, Field(ge=0)] = 0  # It adds to the rating, and is not paid.
    only: str = ""


class FateSpec(Spec):
    most: int = 100  # The highest roll that gives it.
    text: str
    dies: bool = False
    misses: Small = 0
    injury: str = ""
    xp: Small = 0
    then: str = ""


class FateTableSpec(Spec):
    name: str
    sides: Annotated[int, Field(ge=2, le=100)] = 6
    results: Annotated[list[FateSpec], Field(min_length=1, max_length=36)]


class CampaignSpec(Spec):
    name: str
    income: IncomeSpec = IncomeSpec()
    experience: ExperienceSpec = ExperienceSpec()
    advances: Annotated[dict[Id, AdvanceSpec], Field(max_length=30)] = {}
    most_advances: Annotated[int, Field(ge=0, le=10)] = 3
    injuries: Annotated[dict[Id, InjurySpec], Field(max_length=20)] = {}
    tables: Annotated[dict[Id, FateTableSpec], Field(max_length=6)] = {}  # The fallen roll on the first.
    resale: Percent = 50
    cap: Annotated[int, Field(ge=100, le=1000)] = 200
    underdog: Percent = 0

    @model_validator(mode="after")
    def names_its_own_parts(self) -> "CampaignSpec":
        for at, table in enumerate(self.tables.values()):
            later = list(self.tables)[at + 1 :]
            if table.results[-1].most < table.sides:
                raise ValueError(f"the table '{table.name}' has no result for a {table.sides}")
            for result in table.results:
                if result.injury and result.injury not in self.injuries:
                    raise ValueError(f"it has no injury '{result.injury}'.{did_you_mean(result.injury, self.injuries)}")
                if result.then and result.then not in later:
                    raise ValueError(f"'{result.then}' is no table after '{table.name}'")
        return self


def advance_id(name: str) -> str:
    return f"advance-{name}"


def injury_id(name: str) -> str:
    return f"injury-{name}"


def experience_id(xp: int) -> str:
    return f"experience-{min(xp, MOST_SHOWN)}"


def as_fixture(rules: CampaignSpec, has_odds: bool) -> dict[str, Any]:
    """What a unit has earned is an entry in a slot, so the engine, cards, odds and table need know no more."""
    written = rules.model_dump(exclude_defaults=True, exclude={"advances": {"__all__": {"xp"}}})
    standing = {experience_id(xp): {"name": f"Experience {xp}"} for xp in range(1, MOST_SHOWN + 1)}
    standing[RESTING] = {"name": "Sits out", "text": "It is hurt, and misses the next battle."}
    entries = {
        ADVANCES: {advance_id(name): one for name, one in written.get("advances", {}).items()},
        INJURIES: {injury_id(name): one for name, one in written.get("injuries", {}).items()},
        STANDING: standing,
    }
    odds = {"odds": {"in_profile": 1}} if has_odds else {}
    names = dict(zip(LISTS, ("Advances", "Injuries", "Campaign"), strict=True))
    return {"lists": {name: {"name": title} | odds for name, title in names.items()}, "entries": entries}
