"""A warband's list for a round is made as its battle begins, or else as its result comes."""

from rosters.campaigns.accounts import changed
from rosters.campaigns.guard import unsettled
from rosters.campaigns.warbands import warband_of
from rosters.engine.roster import RosterError
from rosters.events import hand_ins
from rosters.models import Table


def field_both(table: Table, *, is_for_a_battle: bool) -> None:
    """Inside `changing`. What was bought since the last battle is written then, and can no longer be undone."""
    for entry in table.players:
        warband = warband_of(entry)
        if warband is None or warband.roster_id is None:
            continue
        earlier = unsettled(warband).exclude(pk=table.pk).exclude(second=None).first()
        if earlier and is_for_a_battle:
            raise RosterError(f"{entry} must first record the battle of round {earlier.round.number}.")
        with changed(warband, "Took the field") as account:
            account.write(account.pending)
            hand_ins.make_it_count(hand_ins.frozen(entry, account.fielded, table.round.number, entry.owner))
