"""The screen after a battle: what it starts with, its rolls, and applying it once."""

from dataclasses import replace

from django.utils.crypto import salted_hmac

from factions.campaign import CampaignSpec
from factions.names import listing
from rosters.battles.scored import ScoredBattle
from rosters.battles.standing import standing_of
from rosters.campaigns import earned, rewards, territories, trade
from rosters.campaigns.accounts import Account, changed, rows_by_warband, warbands_of
from rosters.campaigns.ledger import Kind, Line, growth
from rosters.campaigns.rewards import Showing
from rosters.engine.roster import RosterError
from rosters.events.changes import check_open, log
from rosters.events.hand_ins import list_for
from rosters.events.ranking import outcome_at, scheme_of
from rosters.formats import roster_json
from rosters.models import Aftermath, EventEntry, LedgerLine, Table, Warband

MOST_KILLS = 20


def showings_at(account: Account, table: Table) -> list[Showing]:
    """Those that fought and are still in the warband. A squad falls if less than half of it is left."""
    entry, report = account.warband.entry, account.report
    listed = list_for(entry, table.round.number) if table.second else None
    fought = {unit.id for unit in roster_json.load(listed.copy.document).root.walk()} if listed else set()
    found = {one.id: Showing(one.id, report.called(one)) for one in earned.earners(report) if one.id in fought}
    if table.battle:
        scored, side = ScoredBattle(table.battle), table.players.index(entry)
        army = scored.armies[side]
        for piece in (piece for piece in (army.pieces if army else ()) if piece.id in found):
            standing, showing = standing_of(scored.rules, scored.state, side, piece), found[piece.id]
            showing.fell = showing.fell_at_the_table = 2 * standing.lost > standing.size
            showing.kills = min(MOST_KILLS, max(0, scored.state.sums[f"{side} {piece.id} kills"]))
    rolled = account.warband.aftermaths.filter(table=table).values_list("rolls", flat=True).first() or {}
    for showing in (found[unit] for unit in rolled if unit in found):
        showing.fell, showing.rolls = True, [(face, is_own) for face, is_own in rolled[showing.unit]]
    return list(found.values())


def roll(rules: CampaignSpec, aftermath: Aftermath, showing: Showing, own_die: int = 0) -> None:
    """On the next table, if one is left. Muster's roll follows from its place, so asking again gives it again."""
    table = rewards.fates(rules, showing.rolls)[1]
    if table is None:
        return
    if own_die > table.sides:
        raise RosterError(f"The die for {showing.name} has {table.sides} sides.")
    place = f"{aftermath.warband.entry.key} {aftermath.round} {showing.unit} {len(showing.rolls)}"
    face = own_die or 1 + int(salted_hmac("fate", place, algorithm="sha256").hexdigest(), 16) % table.sides
    showing.rolls.append((face, bool(own_die)))
    aftermath.rolls[showing.unit] = showing.rolls
    aftermath.save(update_fields=["rolls"])


def opened(warband: Warband, table: Table) -> Aftermath:
    """Inside `changing`."""
    check_open(warband.entry.event)
    if table.is_open:
        raise RosterError("That battle has no result yet.")
    aftermath = warband.aftermaths.get_or_create(table=table, round=table.round.number)[0]
    if aftermath.is_applied:
        raise RosterError("That battle is recorded already, so nothing was changed.")
    return aftermath


def how_far_behind(warband: Warband, round_number: int) -> int:
    """Before that round, so that it does not matter who settles first. A fine or a prize is not made up for."""

    def counts(row: LedgerLine) -> bool:
        return not (row.void_because or (row.is_by_organiser and row.kind == Kind.INCOME))

    rivals = [*warbands_of(warband.entry.event).filter(entry__status=EventEntry.PLAYING), warband]
    ledgers = {pk: [row.line for row in rows if counts(row)] for pk, rows in rows_by_warband(rivals).items()}
    wealth = {pk: growth(lines, round_number - 1)[-1] for pk, lines in ledgers.items()}
    return max(wealth.values()) - wealth[warband.pk]


def lines_for(account: Account, table: Table, showings: list[Showing]) -> list[Line]:
    entry, number = account.warband.entry, table.round.number
    scheme, behind = scheme_of(entry.event), how_far_behind(account.warband, number)
    outcome = outcome_at(scheme, table, entry.pk)
    lines = rewards.after_battle(account.report, account.lines, showings, outcome, entry.event.limit, behind)
    paying = [
        one for one in territories.held_after(scheme, territories.moves_of(entry.event), entry.pk, number) if one.income
    ]
    if paying:
        working = listing(f"{one.name} ({one.income})" for one in paying)
        lines.append(Line(Kind.RENT, f"Income from {working}", sum(one.income for one in paying)))
    return [replace(line, round=number) for line in lines]


def apply(aftermath: Aftermath, table: Table, showings: list[Showing]) -> None:
    """Inside `changing`. Muster makes any roll that is still to make."""
    entry = aftermath.warband.entry
    with changed(aftermath.warband, f"After the battle of round {aftermath.round}") as account:
        rules = trade.rules_in(account.report)
        for showing in showings:
            while showing.fell and rewards.fates(rules, showing.rolls)[1]:
                roll(rules, aftermath, showing)
        lines = lines_for(account, table, showings)
        account.write(lines, aftermath=aftermath, round=aftermath.round)
    aftermath.is_applied, aftermath.outcome = True, outcome_at(scheme_of(entry.event), table, entry.pk)
    aftermath.pay, aftermath.win_xp = rewards.pay_rates(rules, entry.event.limit), rules.experience.won
    aftermath.fought = [showing.unit for showing in showings]
    aftermath.rent = sum(line.money for line in lines if line.kind == Kind.RENT)
    aftermath.moves_seen = len(territories.moves_of(entry.event))
    aftermath.save()
    log(entry.event, f"{entry} recorded the battle of round {aftermath.round}.")
