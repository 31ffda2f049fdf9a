"""An event's entries, as its pages list them."""

from dataclasses import dataclass, replace

from factions.names import in_order
from rosters.events.hand_ins import lists_of
from rosters.events.lists import limits_of
from rosters.events.typed import Typed, typed_values
from rosters.lists import store
from rosters.models import Event, EventEntry, EventList, FrozenCopy, ListQuerySet
from rosters.models.batching import in_batches
from rosters.sheets.model import Remark, Sheet

REMARKS_SHOWN = 40


@dataclass(frozen=True)
class Row:
    """A player, with their list for one round."""

    entry: EventEntry
    copy: FrozenCopy | None
    sheet: Sheet | None
    typed: dict[str, list[Typed]]

    @property
    def is_playing(self) -> bool:
        return self.entry.status == EventEntry.PLAYING

    @property
    def is_disputed(self) -> bool:
        return any(value.dispute for values in self.typed.values() for value in values)

    @property
    def has_remarks(self) -> bool:
        return bool(self.entry.error or self.typed or (self.sheet and (self.sheet.problems or self.sheet.notices)))


def headline(copy: FrozenCopy) -> Sheet:
    """What the desk shows of a sheet. The rest is let go, as an event may have a thousand."""
    sheet = store.sheet_of(copy)
    copy.sheet = ""
    different = list({problem.message: problem for problem in sheet.problems}.values())
    more = len(different) - REMARKS_SHOWN
    problems = different[:REMARKS_SHOWN] + ([Remark(f"And {more:,} more.")] if more > 0 else [])
    return replace(
        sheet, units=[], rules={}, own=[], typed=[], problems=problems, notices=sheet.notices[:REMARKS_SHOWN]
    )


def with_headlines(lists: ListQuerySet) -> list[tuple[EventList, Sheet]]:
    stored = lists.select_related("copy", "entry").defer("copy__document", "copy__text", "entry__source")
    return [(one, headline(one.copy)) for one in in_batches(stored.order_by("pk"))]


def rows_of(event: Event, list_round: int) -> list[Row]:
    """In the order of entry."""
    found = with_headlines(lists_of(event).counting().filter(list_round=list_round))
    typed = typed_values([one for one, _ in found])
    listed = {one.entry_id: (one.copy, sheet, values) for (one, sheet), values in zip(found, typed, strict=True)}
    entries = event.entries.select_related("warband").order_by("pk")
    return [Row(entry, *listed.get(entry.pk, (None, None, {}))) for entry in entries]


def by_name(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: in_order(row.entry.player))


def unjudged(event: Event) -> list[int]:
    """The ids of the lists that count or wait, and were judged at another limit or by other rules."""
    if event.is_campaign:  # Its lists are a record of who fought.
        return []
    limit_in, lists = limits_of(event), lists_of(event).exclude(is_replaced=True, waits_because="")
    return [
        one.pk
        for one, sheet in with_headlines(lists)
        if (sheet.limit, sheet.ruleset_id) != (limit_in(one.list_round), event.ruleset)
    ]
