"""What a battle comes to for one warband: its pay, its experience, and what becomes of the fallen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from factions.campaign import CampaignSpec, FateSpec, FateTableSpec, injury_id
from factions.names import plural
from rosters.campaigns import earned, trade
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.engine.report import Report

OUTCOMES = {"win": "a win", "draw": "a draw", "loss": "a loss", "bye": "a bye", "": "no result"}


@dataclass
class Showing:
    """How one unit fared."""

    unit: str
    name: str
    fell: bool = False
    kills: int = 0
    rolls: list[tuple[int, bool]] = field(default_factory=list)  # Each with whether the player's own die gave it.
    advance: str = ""
    fell_at_the_table: bool | None = None  # As its battle was marked.


def pay_rates(rules: CampaignSpec, start: int) -> dict[str, int]:
    shares = rules.income.model_dump() | {"bye": rules.income.draw, "": 0}
    return {outcome: round(start * share / 100) for outcome, share in shares.items()}


def fates(rules: CampaignSpec, rolls: Sequence[tuple[int, bool]]) -> tuple[list[FateSpec], FateTableSpec | None]:
    """What the rolls have given so far, and the table that is still to roll on."""
    table, found = next(iter(rules.tables.values()), None), []
    for face, _ in rolls:
        if table:
            found.append(next((one for one in table.results if face <= one.most), table.results[-1]))
            table = rules.tables.get(found[-1].then)
    return found, table


def experience(rules: CampaignSpec, showing: Showing, outcome: str) -> Line:
    rates = rules.experience
    parts = {
        "fighting": rates.fought,
        "surviving": rates.survived * (not showing.fell),
        plural(showing.kills, "kill"): rates.kill * showing.kills,
        "the win": rates.won * (outcome == "win"),
    }
    working = ", ".join(f"{xp} for {what}" for what, xp in parts.items() if xp)
    differs = " (the battle’s marks say that it fell)" if showing.fell_at_the_table and not showing.fell else ""
    return Line(Kind.INCOME, f"Experience: {working}{differs}", 0, sum(parts.values()), showing.unit, showing.name)


def fate_lines(report: Report, showing: Showing) -> Iterator[Line]:
    rules, unit = trade.rules_in(report), report.unit(showing.unit)
    for (face, is_own), fate in zip(showing.rolls, fates(rules, showing.rolls)[0], strict=False):
        cause = (
            f"Fell, and rolled {face} on the player’s own die: {fate.text}"
            if is_own
            else f"Fell, and rolled {face} on Muster’s die: {fate.text}"
        )
        kind = Kind.GAINS if fate.injury else Kind.INCOME
        if fate.dies:
            yield earned.dying(report, unit, cause)
            return
        yield Line(kind, cause, 0, fate.xp, unit.id, showing.name, injury_id(fate.injury) if fate.injury else "")
        if fate.misses:
            sits_out = f"Misses {plural(fate.misses, 'battle')}"
            yield Line(Kind.RESTS, sits_out, unit=unit.id, name=showing.name, figure=fate.misses)


def after_battle(
    report: Report, earlier: Sequence[Line], showings: Sequence[Showing], outcome: str, start: int, behind: int
) -> list[Line]:
    """`behind` is how much poorer than the richest warband it was before the battle. Its dead add to that."""
    rules, book = trade.rules_in(report), Book(earlier)
    share = getattr(rules.income, "draw" if outcome == "bye" else outcome)
    lines = [Line(Kind.PAY, f"Pay for {OUTCOMES[outcome]}: {share}% of {start}", pay_rates(rules, start)[outcome])]
    here = [showing for showing in showings if showing.unit in report.paths]
    for showing in here:
        lines += [line for line in [experience(rules, showing, outcome)] if line.xp]
        lines += fate_lines(report, showing) if showing.fell else ()
    expected = book.wealth + lines[0].money
    for line in lines:
        book.add(line)
    gap = behind + expected - book.wealth
    if help_given := max(0, gap) * rules.underdog // 100:
        lines.append(Line(Kind.INCOME, f"Help for a poorer warband: {rules.underdog}% of a gap of {gap}", help_given))
    for showing in (one for one in here if one.advance and one.unit not in book.dead):
        lines.append(earned.advancing(report, book, report.unit(showing.unit), showing.advance))
    return lines
