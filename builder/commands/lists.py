"""The commands that work on list files. They need no database."""

import json
import sys
from argparse import Namespace
from functools import cache
from pathlib import Path

from builder.paths import game_folders
from factions.catalogue import Catalogue
from factions.library import Library
from factions.names import listing
from factions.ranges import amount
from factions.rulesets.text import RulesetError
from rosters.engine.finish import finish
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.engine.trim import trim
from rosters.formats.answer import answer
from rosters.formats.decoding import as_text
from rosters.formats.lookup import unit_ids, units_called
from rosters.formats.other_files import ROSTER_BYTES
from rosters.formats.owned_list import read_owned
from rosters.formats.reading import read_list
from rosters.formats.roster_json import file_data
from rosters.formats.text_writer import write_text
from rosters.sheets.build import build_sheet
from rosters.sheets.fonts import unprintable
from rosters.sheets.options import SETTINGS, Options
from rosters.sheets.pdf import Printed, cards_pdf, sheets_pdf


@cache
def games() -> Library:
    return Library(game_folders())


def content_of(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(ROSTER_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(ROSTER_BYTES + 1)
    except OSError as error:
        raise RosterError(f"{name} cannot be read: {error.strerror}.") from None


def rules_in(options: Namespace) -> Catalogue | None:
    if not options.ruleset:
        return None
    try:
        return games().load(as_text(content_of(options.ruleset)))
    except RulesetError as error:
        raise RulesetError(f"{options.ruleset}: {error}") from None


def read(name: str, rules: Catalogue | None = None) -> Report:
    report = read_list(games(), content_of(name), rules)
    for warning in report.catalogue.warnings:
        print(f"muster: warning: {warning}", file=sys.stderr)
    return report


def describe(name: str, report: Report) -> str:
    game = report.catalogue.game
    spent = f"{amount(report.root.price)} of {report.roster.limit} {game.currency}"
    lines = [f"{name}: {report.verdict}, {spent} ({report.catalogue.title}, {report.faction.name})"]
    lines += [f"  problem: {problem.message}" for problem in report.problems]
    return "\n".join(lines + [f"  notice: {notice.message}" for notice in report.notices])


def check(options: Namespace) -> int:
    status, rules = 0, rules_in(options)
    for name in options.files:
        try:
            report = read(name, rules)
        except RosterError as error:
            print(json.dumps({"error": str(error), "file": name}) if options.json else f"{name}: error: {error}")
            status = 2
            continue
        print(json.dumps(answer(report).model_dump() | {"file": name}) if options.json else describe(name, report))
        status = max(status, report.verdict != "legal")
    return int(status)


def convert(options: Namespace) -> int:
    report = read(options.file, rules_in(options))
    if options.to == "json":
        print(json.dumps(file_data(report), ensure_ascii=False, indent=2))
    else:
        print(write_text(report, markdown=options.to == "markdown"), end="")
    return 0


def print_pdf(options: Namespace) -> int:
    printed = Printed(build_sheet(read(options.file, rules_in(options))))
    settings = Options(**{name: getattr(options, name) for name in SETTINGS})
    options.output.write_bytes(cards_pdf(printed, settings) if options.cards else sheets_pdf([printed], settings))
    if missing := unprintable(printed.sheet):
        print(f"muster: no font on this computer has {listing(missing)}; a box prints instead.", file=sys.stderr)
    return 0


def finish_list(options: Namespace) -> int:
    report = read(options.file, rules_in(options))
    owned = None
    if options.own:
        counts = read_owned(games(), report.catalogue, report.faction, content_of(options.own))
        owned = {one.key: one.owned for one in counts}
    against = read(options.against, rules_in(options)) if options.against else None
    if options.trim and report.total > report.roster.limit:
        finished = trim(report, units_called(report, options.keep), against)
    else:
        finished = finish(report, unit_ids(report.shelf, options.without), owned, against)
    if not finished.proposals:
        print("muster: the list cannot be finished.", *finished.obstacles, sep="\n  ", file=sys.stderr)
        return 1
    print(write_text(finished.proposals[0]), end="")
    for obstacle in finished.obstacles:
        print(f"muster: {obstacle}", file=sys.stderr)
    return int(finished.proposals[0].verdict != "legal")
