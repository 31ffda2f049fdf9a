"""What a link shows: a live roster under /r/, or a frozen copy under /f/. Both have the same views."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from builder.common.roster_urls import RosterUrls
from builder.owners.visitors import owner_of
from rosters.engine.report import Report
from rosters.formats.text_writer import write_text
from rosters.lists import store
from rosters.models import FrozenCopy, Owner, Revision
from rosters.owners import access
from rosters.sheets.build import build_sheet
from rosters.sheets.model import Sheet


@dataclass
class Linked:
    row: Revision | FrozenCopy

    @classmethod
    def find(cls, request: HttpRequest, roster_id: str, frozen: bool) -> "Linked":
        return cls.seen_by(owner_of(request) if frozen else None, roster_id, frozen)

    @classmethod
    def seen_by(cls, viewer: Owner | None, roster_id: str, frozen: bool) -> "Linked":
        if frozen:
            return cls(access.copy_as_seen(viewer, get_object_or_404(FrozenCopy, pk=roster_id)))
        return cls(access.readable(roster_id))

    @property
    def urls(self) -> RosterUrls:
        return (
            RosterUrls(self.row.id, frozen=True) if isinstance(self.row, FrozenCopy) else RosterUrls(self.row.roster_id)
        )

    @property
    def frozen_on(self) -> datetime | None:
        return self.row.created if isinstance(self.row, FrozenCopy) else None

    @cached_property
    def report(self) -> Report:
        """The choices as today's fixtures judge them; what a frozen copy shows never comes from this."""
        return store.report_of(self.row)

    def sheet(self, with_picks: bool = True) -> Sheet:
        if isinstance(self.row, FrozenCopy):
            return store.sheet_of(self.row)
        return build_sheet(self.report, with_picks)

    def can_edit(self, request: HttpRequest) -> bool:
        return isinstance(self.row, Revision) and self.row.roster.is_held_by(owner_of(request))

    def text(self) -> str:
        return self.row.text if isinstance(self.row, FrozenCopy) else write_text(self.report)
