"""An event's entries, as its pages list them."""

from dataclasses import dataclass, replace

from rosters.events.typed import Typed, typed_values
from rosters.lists import store
from rosters.models import Event, EventEntry, FrozenCopy
from rosters.models.batching import in_batches
from rosters.sheets.model import Remark, Sheet

REMARKS_SHOWN = 40


@dataclass(frozen=True)
class Row:
    entry: EventEntry
    sheet: Sheet | None
    typed: dict[str, list[Typed]]

    @property
    def is_playing_illegal(self) -> bool:
        return self.entry.status == EventEntry.PLAYING and self.sheet is not None and self.sheet.verdict != "legal"

    @property
    def is_disputed(self) -> bool:
        return any(value.dispute for values in self.typed.values() for value in values)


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


def rows_of(event: Event) -> list[Row]:
    stored = event.entries.select_related("copy").defer("copy__document", "copy__text").order_by("pk")
    found = [(entry, headline(entry.copy) if entry.copy else None) for entry in in_batches(stored)]
    typed = typed_values([entry for entry, _ in found])
    return [Row(entry, sheet, values) for (entry, sheet), values in zip(found, typed, strict=True)]


def unjudged(event: Event, rows: list[Row]) -> list[int]:
    """The ids of those whose lists are yet to be judged again."""
    limits = dict(event.rounds.values_list("number", "limit")) if event.is_league else {}
    return [
        row.entry.pk
        for row in rows
        if row.sheet
        and (row.sheet.limit, row.sheet.ruleset_id) != (limits.get(row.entry.list_round) or event.limit, event.ruleset)
    ]
