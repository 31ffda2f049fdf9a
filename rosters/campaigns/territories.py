"""Who holds what. It is worked out from the moves, so a corrected result corrects it."""

from rosters.competition.standings import Scheme
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events.changes import check_open
from rosters.events.ranking import outcome_at, scheme_of
from rosters.models import Event, EventEntry, Table, Territory, TerritoryMove

MOST_TERRITORIES, MOST_MOVES = 100, 5000


def moves_of(event: Event) -> list[TerritoryMove]:
    moves = TerritoryMove.objects.filter(territory__event=event).order_by("pk")
    return list(moves.select_related("territory", "holder", "table__round", "table__first", "table__second"))


def changes_of_hands(scheme: Scheme, moves: list[TerritoryMove]) -> list[tuple[TerritoryMove, EventEntry | None]]:
    """A winner takes a stake from their opponent, or from nobody."""
    holders: dict[int, EventEntry | None] = {}
    found = []
    for move in moves:
        players = move.table.players if move.table else []
        winner = next((one for one in players if outcome_at(scheme, move.table, one.pk) == "win"), None)
        is_taken = winner and holders.get(move.territory_id) in (None, *(one for one in players if one != winner))
        if is_taken or not move.is_a_stake:
            holders[move.territory_id] = winner or move.holder
            found.append((move, holders[move.territory_id]))
    return found


def holders_in(scheme: Scheme, moves: list[TerritoryMove]) -> dict[Territory, EventEntry | None]:
    return {move.territory: holder for move, holder in changes_of_hands(scheme, moves)}


def held_after(scheme: Scheme, moves: list[TerritoryMove], entry_id: int, round_number: int) -> list[Territory]:
    so_far = [move for move in moves if not move.table or move.table.round.number <= round_number]
    return [one for one, holder in holders_in(scheme, so_far).items() if holder and holder.pk == entry_id]


def add(event: Event, name: str, income: int) -> None:
    check_open(event)
    bounds.check_text(name := " ".join(name.split()))
    if not name or income > bounds.POINTS:
        raise RosterError(f"Enter a name, and an income of up to {bounds.POINTS:,}.")
    if not event.territories.filter(name=name).exists():
        territories = event.territories.count() + 1
        bounds.check_count(territories, MOST_TERRITORIES, "A campaign can have at most {most} territories.")
        event.territories.create(name=name, income=income)


def check_room(event: Event) -> None:
    check_open(event)
    moves = TerritoryMove.objects.filter(territory__event=event).count() + 1
    bounds.check_count(moves, MOST_MOVES, "A campaign’s territories can change hands at most {most} times.")


def hand_over(event: Event, territory: Territory, holder: EventEntry | None, why: str) -> None:
    check_room(event)
    bounds.check_text(why := " ".join(why.split()))
    if not why:
        raise RosterError("Give a reason. Everyone can read it.")
    if holders_in(scheme_of(event), moves_of(event)).get(territory) != holder:
        territory.moves.create(holder=holder, why=why)


def check_may_stake(event: Event, territory: Territory, players: list[EventEntry]) -> None:
    holder = holders_in(scheme_of(event), moves_of(event)).get(territory)
    if holder not in (None, *players):
        raise RosterError(f"{holder} holds {territory}, so it can only be the prize in one of their battles.")
    if territory.moves.filter(table__isnull=False, table__scores__isnull=True).exists():
        raise RosterError(f"{territory} is already the prize in a battle that has no result yet.")


def stake(event: Event, territory: Territory, table: Table) -> None:
    check_room(event)
    if not table.is_open:
        raise RosterError("That battle has a result already.")
    if not territory.moves.filter(table=table).exists():
        check_may_stake(event, territory, table.players)
        territory.moves.create(table=table, is_a_stake=True)
