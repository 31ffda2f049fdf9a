"""The `muster` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from factions.files import FixtureError
from rosters.engine.roster import RosterError
from rosters.sheets.options import SETTINGS

RULESET = "a ruleset to judge by, in place of the book"


class Rules(argparse.Action):
    """In `print` the flag is also a setting, and may be given once for each meaning."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, value: Any, option: str | None = None) -> None:
        setattr(namespace, "rules" if value in SETTINGS["rules"] else "ruleset", value)


def port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="muster", description="Build, check and print army lists.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, runner: str, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(runner=runner)
        return added

    file = "a list as text or CSV, or a Muster, BattleScribe or Warbander file; - is standard input"
    serve = command("serve", "serve.serve", "Bring the database up to date, and serve the site.")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your whole network")
    serve.add_argument("--port", type=port, default=8000)
    serve.add_argument("--workers", type=int, choices=range(1, 65), default=1, metavar="N", help="processes to run")
    work = command("work", "serve.work", "Run long work for a site that is served elsewhere.")
    for runs_tasks in (serve, work):
        runs_tasks.add_argument(
            "--task-workers", type=int, choices=range(65), default=1, metavar="N", help="processes for long work"
        )

    check = command("check", "lists.check", "Judge lists. Exits 0 if all are legal, 1 if not, 2 if one is no list.")
    check.add_argument("--json", action="store_true", help="print one JSON object per file")
    check.add_argument("files", nargs="+", metavar="FILE", help=file)

    convert = command("convert", "lists.convert", "Write a list in another form.")
    convert.add_argument("file", metavar="FILE", help=file)
    convert.add_argument("--to", choices=["text", "json", "markdown"], required=True)

    printing = command("print", "lists.print_pdf", "Write a roster sheet or stat cards as a PDF.")
    printing.add_argument("file", metavar="FILE", help=file)
    what = printing.add_mutually_exclusive_group(required=True)
    what.add_argument("--sheet", action="store_true")
    what.add_argument("--cards", action="store_true")
    for name, choices in SETTINGS.items():
        about, default = ", or ".join(choices.values()), next(iter(choices))
        if name == "rules":
            printing.add_argument(
                "--rules", action=Rules, default=default, metavar="FILE|yes|no", help=f"{RULESET}; or {about}"
            )
        else:
            printing.add_argument(f"--{name}", choices=choices, default=default, help=about)
    printing.set_defaults(ruleset=None)
    printing.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")

    finish = command("finish", "lists.finish_list", "Write the best legal completion of a list.")
    finish.add_argument("file", metavar="FILE", help=file)
    finish.add_argument("--without", action="append", default=[], metavar="UNIT", help="a unit not to add; may repeat")
    finish.add_argument("--own", metavar="FILE", help="use only these models, written as a text list")
    finish.add_argument("--against", metavar="FILE", help="build against this opponent's list")
    finish.add_argument("--trim", action="store_true", help="cut a list that is over its limit; named units are spared")
    finish.add_argument("--keep", action="append", default=[], metavar="UNIT", help="a unit not to cut; may repeat")

    odds = command("odds", "odds.odds", "Compare two lists: each weapon against each enemy.")
    odds.add_argument("--json", action="store_true")
    odds.add_argument("--switch", action="append", default=[], metavar="NAME", help="such as cover; may repeat")
    odds.add_argument("attacker", metavar="ATTACKER", help=file)
    odds.add_argument("defender", metavar="DEFENDER")

    for takes_lists in (check, convert, finish, odds):
        takes_lists.add_argument("--rules", dest="ruleset", metavar="FILE", help=RULESET)

    command("backup", "data.backup", "Write all stored data to a file.").add_argument("file", type=Path, metavar="FILE")
    restore = command("restore", "data.restore", "Load a backup, into either kind of database.")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--overwrite", action="store_true", help="replace what the database holds")

    command("prune", "data.prune", "Delete what nobody can reach, and make the day's backup. `serve` does both.")
    admin = command("admin", "staff.admin", "Make an account for /admin/. It asks for a password.")
    admin.add_argument("name", metavar="NAME")
    change = admin.add_mutually_exclusive_group()
    change.add_argument("--existing", action="store_true", help="admit the account that has this name already")
    change.add_argument("--revoke", action="store_true", help="shut this account out of /admin/ again")
    command("manage", "data.manage", "Run one of Django's own commands.")
    return top


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "builder.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # What follows `manage` is Django's to read, --help included.
    options = parser().parse_args(arguments[:1] if arguments[:1] == ["manage"] else arguments)
    options.rest = arguments[1:]
    module, name = options.runner.split(".")
    run: Callable[[argparse.Namespace], int] = getattr(import_module(f"builder.commands.{module}"), name)
    try:
        return run(options)
    except (RosterError, FixtureError, OSError) as error:
        print(f"muster: {error}", file=sys.stderr)
        return 2
