"""A campaign's rows as records, and those records as rows. They travel with its event."""

from dataclasses import replace

from rosters.campaigns import territories
from rosters.campaigns.accounts import changed
from rosters.campaigns.ledger import Kind
from rosters.campaigns.warbands import warband_of
from rosters.engine.bounds import check_bounds
from rosters.engine.edits import amend
from rosters.engine.roster import Roster
from rosters.events.changes import tables_with
from rosters.formats import roster_json
from rosters.formats.roster_json import RosterDocument
from rosters.imports.campaign_records import AftermathRecord, CampaignRecord, LineRecord, MoveRecord, WarbandRecord
from rosters.lists import store
from rosters.lists.receipts import NO_RECEIPT
from rosters.models import Event, EventEntry, LedgerLine, Owner, Revision, StoredRoster, TerritoryMove, Warband
from rosters.owners.personal import NOTES, blanked


def warband_record(entry: EventEntry) -> WarbandRecord | None:
    """Without its notes, which are in its player's own download."""
    if (warband := warband_of(entry) if entry.event.is_campaign else None) is None:
        return None
    revision = Revision.objects.current().filter(roster=warband.roster_id or "").first()
    aftermaths = list(warband.aftermaths.order_by("pk"))
    places = {one.pk: at for at, one in enumerate(aftermaths)}
    lines = []
    for row in warband.lines.order_by("pk"):
        thing = blanked(row.thing, NOTES) if row.kind == Kind.DIED else row.thing
        lines.append(
            LineRecord.model_validate(vars(row) | {"thing": thing, "aftermath": places.get(row.aftermath_id or 0)})
        )
    return WarbandRecord(
        faction=warband.faction,
        roster=RosterDocument.model_validate_json(blanked(revision.document, NOTES)) if revision else None,
        benched=warband.benched,
        lines=lines,
        aftermaths=[AftermathRecord(has_table=one.table_id is not None, **vars(one)) for one in aftermaths],
    )


def campaign_record(event: Event) -> CampaignRecord | None:
    if not event.is_campaign:
        return None
    moves = []
    for move in territories.moves_of(event):
        player, number = (move.table.first, move.table.round.number) if move.table else (move.holder, 0)
        moves.append(MoveRecord(territory=move.territory.name, player=str(player or ""), round=number, **vars(move)))
    posts = event.posts.select_related("author").order_by("pk")
    return CampaignRecord(
        territories=dict(event.territories.order_by("pk").values_list("name", "income")),
        moves=moves,
        posts=[(str(one.author or ""), one.words, one.created) for one in posts],
    )


def write_roster(warband: Warband, roster: Roster, owner: Owner) -> None:
    """One that is here keeps its notes, and its history has what it was."""
    check_bounds(roster)
    if warband.roster_id is None:
        warband.roster = StoredRoster.objects.create(owner=owner, key_may_delete=False)
        facts = {"label": "Imported", "made_by": "Imported", "receipt": NO_RECEIPT}
        store.append(warband.roster, [Revision(document=roster_json.dump(roster), **facts)])
        warband.save()
        return
    with changed(warband, "An import changed the campaign") as account:
        notes = {unit.id: unit.notes for unit in account.roster.root.walk()}
        account.roster = replace(roster, notes=account.roster.notes)
        for unit in (unit for unit in roster.root.walk() if notes.get(unit.id)):
            account.roster = amend(account.roster, unit.id, notes=notes[unit.id])
        account.look_again()


def write_warband(entry: EventEntry, record: WarbandRecord, owner: Owner) -> None:
    warband = warband_of(entry) or Warband(entry=entry)
    warband.faction, warband.benched = record.faction, record.benched
    warband.save()
    warband.lines.all().delete()
    warband.aftermaths.all().delete()
    tables, aftermaths = {table.round.number: table for table in tables_with(entry)}, {}
    for at, one in enumerate(record.aftermaths):
        table = tables.pop(one.round, None) if one.has_table else None
        aftermaths[at] = warband.aftermaths.create(table=table, **one.model_dump(exclude={"has_table"}))
    LedgerLine.objects.bulk_create(
        LedgerLine(warband=warband, aftermath=aftermaths.get(line.aftermath), **line.model_dump(exclude={"aftermath"}))  # type: ignore[arg-type]
        for line in record.lines
    )
    if record.roster:
        write_roster(warband, replace(roster_json.roster_from(record.roster), ruleset=entry.event.ruleset), owner)


def write_campaign(event: Event, record: CampaignRecord, rows: list[EventEntry]) -> None:
    players = {row.player: row for row in rows}
    event.territories.all().delete()
    made = {name: event.territories.create(name=name, income=income) for name, income in record.territories.items()}
    for move in (move for move in record.moves if move.territory in made):
        player = players.get(move.player)
        table = tables_with(player).filter(round__number=move.round).first() if player and move.is_a_stake else None
        facts = move.model_dump(include={"is_a_stake", "why", "created"})
        holder = None if move.is_a_stake else player
        TerritoryMove.objects.create(territory=made[move.territory], table=table, holder=holder, **facts)
    event.posts.all().delete()
    for author, words, created in record.posts:
        event.posts.create(author=players.get(author), words=words, created=created)
