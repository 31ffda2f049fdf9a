"""How the cost of checking and rendering grows with a roster."""

import gc
import os
import statistics
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import django
from django.test import RequestFactory

from bench import lists
from builder.common.roster_urls import RosterUrls
from rosters.engine.evaluate import evaluate
from rosters.engine.kit import equip
from rosters.engine.report import Report
from rosters.engine.roster import Roster
from rosters.sheets.build import build_sheet


def larger(report: Report, times: int) -> Roster:
    """Each model gets a nickname, so that none is merged with another when shown."""
    units = [unit.copy() for _ in range(times) for unit in report.roster.units]
    named = tuple(replace(unit, nickname=f"No. {number}") for number, unit in enumerate(units))
    return replace(report.roster, limit=report.roster.limit * times, units=named)


def tenfold(folder: Path) -> tuple[float, float]:
    """The ratios of time and of peak memory between 1,200 models and 120."""
    os.environ |= {"DJANGO_SETTINGS_MODULE": "builder.settings", "MUSTER_DATA_DIR": str(folder)}
    django.setup()
    from builder.common.pages import drawn
    from builder.sharing.views import SharePage

    report = lists.warband(0, "legion-of-mankind")

    def work(roster: Roster) -> float:
        equip.cache_clear()
        started = time.perf_counter()
        sheet = build_sheet(evaluate(report.catalogue, roster))
        page = SharePage(sheet, RosterUrls("bench"), False, "", "", frozen_on=None, can_delete=False, has_odds=False)
        drawn(RequestFactory().get("/"), page)
        return time.perf_counter() - started

    def peak(roster: Roster) -> int:
        tracemalloc.start()
        work(roster)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    small, large = larger(report, 10), larger(report, 100)
    gc.freeze()  # As the server does once the games are loaded.
    ratios = [work(large) / work(small) for _ in range(9)]
    return statistics.median(ratios), peak(large) / peak(small)
