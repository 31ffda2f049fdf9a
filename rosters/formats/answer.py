"""The answer to a check, as the command line and the API give it."""

from pydantic import BaseModel, Field

from rosters.engine.report import Finding, Report, Unit, Verdict
from rosters.formats.house_rules import changed_in


class Remark(BaseModel):
    rule: str
    message: str
    units: list[str] = Field(description="Ids of the units that it is about; `roster` is the roster itself.")
    page: str
    suggestion: str | None = Field(description="The nearest name to an unknown one.")


class PricedChoice(BaseModel):
    name: str
    cost: int


class PricedUnit(BaseModel):
    id: str
    name: str
    nickname: str
    cost: int
    stats: dict[str, str]
    choices: list[PricedChoice]
    units: list["PricedUnit"]


class RulesetUsed(BaseModel):
    id: str
    name: str
    changed: list[str] = Field(description="What the list has that the ruleset adds or changes.")


class Answer(BaseModel):
    verdict: Verdict
    total: int = Field(description="A lower bound while some model has no price.")
    limit: int
    problems: list[Remark]
    notices: list[Remark]
    game: str
    faction: str
    name: str
    player: str
    unchecked: list[str]
    units: list[PricedUnit]
    ruleset: RulesetUsed | None = Field(None, description="Null for a list that is judged by the book.")


def remark(finding: Finding) -> Remark:
    suggestion = finding.suggestion.name if finding.suggestion else None
    return Remark(
        rule=finding.rule, message=finding.message, units=list(finding.units), page=finding.page, suggestion=suggestion
    )


def priced(unit: Unit) -> PricedUnit:
    return PricedUnit(
        id=unit.id,
        name=unit.entry.name,
        nickname=unit.selection.nickname,
        cost=unit.cost,
        stats={name: stat.value for name, stat in unit.kit.stats.items()},
        choices=[PricedChoice(name=item.name, cost=unit.cost_of(item)) for item in unit.kit.items if item.choice],
        units=[priced(inner) for inner in unit.units],
    )


def answer(report: Report) -> Answer:
    used = report.catalogue.ruleset
    return Answer(
        verdict=report.verdict,
        total=report.total,
        limit=report.roster.limit,
        problems=[remark(problem) for problem in report.problems],
        notices=[remark(notice) for notice in report.notices],
        game=report.catalogue.name,
        faction=report.faction.name,
        name=report.roster.name,
        player=report.roster.player,
        unchecked=report.catalogue.unchecked,
        ruleset=used and RulesetUsed(id=used.id, name=used.name, changed=changed_in(report)),
        units=[priced(unit) for unit in report.root.units],
    )
