"""The battle at an event's table."""

from rosters.battles import store as battle_store
from rosters.campaigns import fielding
from rosters.engine.roster import RosterError
from rosters.events.changes import changing, log, tables_with
from rosters.events.hand_ins import list_for
from rosters.events.lists import rules_of
from rosters.events.results import fresh
from rosters.formats.reading import judge
from rosters.formats.roster_json import load
from rosters.models import Battle, BattleSide, Event, EventEntry, Owner, Table
from rosters.rulesets.games import library


def start(event: Event, table: Table) -> Battle:
    catalogue = rules_of(event)
    if catalogue is None:
        raise RosterError("This site no longer has the event’s game.")
    if event.is_campaign and not table.played:
        fielding.field_both(table, is_for_a_battle=True)
    battle = battle_store.create(None, catalogue, table.round.scenario, 2)
    for number, entry in enumerate(table.players):
        listed = list_for(entry, table.round.number)
        if listed is None:
            wait = "Wait for it, or play on and report the score."
            raise RosterError(f"{entry} has no list for round {table.round.number} yet. {wait}")
        report = judge(library(), load(listed.copy.document))
        battle_store.seat(battle, number, battle_store.Seating(None, entry.player, report, is_own=True))
    log(event, f"{table}: the battle began.")
    return battle


def drawn_by(entry: EventEntry) -> set[str]:
    sides = {table.battle_id: table.players.index(entry) for table in tables_with(entry).exclude(battle=None)}
    rows = BattleSide.objects.filter(battle__in=sides).values_list("battle", "number", "secrets")
    return {card for battle, number, secrets in rows if sides[battle] == number for card in secrets}


def open_battle(entry: EventEntry, table_id: int, holder: Owner) -> Battle:
    """Whoever opens it by a player's private link holds that side. No secret is drawn twice in one event."""
    with changing(event := entry.event):
        table = fresh(event, table_id)
        if entry not in table.players:
            raise RosterError("You can open only your own table.")
        if table.battle is None:
            table.battle = start(event, table)
            table.save()
        battle_store.hand_side(table.battle, table.players.index(entry), holder, drawn_by(entry))
    return table.battle
