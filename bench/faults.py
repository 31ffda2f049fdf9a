"""`make faults`: many players edit at once, and the server is killed half-way. No acknowledged edit may be lost."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from harness.databases import fresh_database
from harness.drill import drill
from harness.server import Server

LONGEST_WAIT = 5  # Times the median.


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory(dir=".venv") as folder,
        fresh_database() as url,
        Server(Path(folder).resolve(), workers=2, DATABASE_URL=url) as server,
    ):
        outcome = drill(server, options.players, options.seconds)
    median, longest = statistics.median(outcome.seconds), max(outcome.seconds)
    waits = f"median {median:.2f} s, longest {longest:.2f} s: {longest / median:.1f} x, target {LONGEST_WAIT}"
    print(f"{'PostgreSQL' if url else 'SQLite'}: {options.players} players, {options.seconds:.0f} s, two workers")
    print(f"{outcome.edits} edits acknowledged; {waits}")
    print(f"{len(outcome.errors)} errors, {outcome.lost_in_the_crash} lost, {outcome.wrong_at_the_end} rosters wrong")
    print(f"{outcome.jobs} downloads were under way or in line; {outcome.jobs_lost} of them were lost")
    print(*outcome.errors[:5], sep="\n")
    faults = outcome.errors or outcome.lost_in_the_crash or outcome.wrong_at_the_end or outcome.jobs_lost
    return int(bool(faults or longest > LONGEST_WAIT * median))


if __name__ == "__main__":
    sys.exit(main())
