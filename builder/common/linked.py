"""What a link shows: a live roster under /r/, a frozen copy under /f/ or a starter under /s/. They share views."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from builder.common.roster_urls import FROZEN, LIVE, RosterUrls
from builder.owners.visitors import owner_of
from rosters.engine.report import Report
from rosters.formats.text_writer import write_text
from rosters.lists import store
from rosters.lists.starters import Starter, find_starter
from rosters.models import FrozenCopy, Owner, Revision
from rosters.owners import access
from rosters.sheets.build import build_sheet
from rosters.sheets.model import Sheet


@dataclass
class Linked:
    row: Revision | FrozenCopy | Starter
    urls: RosterUrls

    @classmethod
    def find(cls, request: HttpRequest, roster_id: str, kind: str) -> "Linked":
        return cls.seen_by(owner_of(request) if kind == FROZEN else None, roster_id, kind)

    @classmethod
    def seen_by(cls, viewer: Owner | None, roster_id: str, kind: str) -> "Linked":
        urls = RosterUrls(roster_id, kind)
        if kind == FROZEN:
            return cls(access.copy_as_seen(viewer, get_object_or_404(FrozenCopy, pk=roster_id)), urls)
        if kind == LIVE:
            return cls(access.readable(roster_id), urls)
        if starter := find_starter(roster_id):
            return cls(starter, urls)
        raise Http404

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
