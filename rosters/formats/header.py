"""Works out a text list's game, faction and limit."""

import re
from collections.abc import Mapping

from factions.catalogue import Catalogue, Faction
from factions.library import Library
from factions.names import listing, nearest
from factions.schema import GameSpec
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.lines import LINE_END, Header, ListLine, Outline, on_line
from rosters.formats.syntax import whole_number

Side = tuple[Catalogue, Faction]
NUMBER = re.compile(r"([0-9]{1,3}(?:[,.' ][0-9]{3})+|[0-9]+)(?:\.0+)?\s*([^\d(]*?)\.?(?: ?\(.*\))?")


class Misspelt(RosterError):
    """A header names nothing known, but comes near something."""

    def __init__(self, message: str, header: Header, suggestion: str) -> None:
        super().__init__(f"Line {header.number}: {message} Did you mean {suggestion}?")
        self.header, self.suggestion = header, suggestion

    def corrected(self, text: str) -> str:
        rows = LINE_END.split(text)
        rows[self.header.number - 1] = f"{self.header.word.title()}: {self.suggestion}"
        return "\n".join(rows)


def refusal(header: Header, names: list[str], game: str = "") -> RosterError:
    name = plain(header)[:80]
    message = f"there is no {header.word} “{name}” in {game}." if game else f"there is no {header.word} “{name}”."
    if suggestion := nearest(header.value, names):
        return Misspelt(message, header, suggestion)
    known = f" There are {listing(names)}." if len(names) <= 20 else ""
    return RosterError(f"Line {header.number}: {message}{known}")


def plain(header: Header) -> str:
    return " ".join(header.value.strip("*_` ").split())


def read_limit(game: GameSpec, text: str) -> int:
    match = NUMBER.fullmatch(" ".join(text.split()))
    if not match or (match[2] and match[2].casefold() not in game.currency_words):
        raise RosterError(f"the limit must be a whole number, not “{text}”.")
    limit = whole_number(re.sub(r"\D", "", match[1]))
    bounds.check_limit(limit)
    return limit


def games_meant(library: Library, found: Outline, expected: Catalogue | None) -> list[Catalogue]:
    header = found.one("game")
    if header is None:
        return [expected] if expected else library.games
    if catalogue := library.find(plain(header)):
        return [catalogue]
    raise refusal(header, [catalogue.name for catalogue in library.games])


def recognised(side: Side, lines: list[ListLine]) -> tuple[int, int]:
    """How many of the list's units, and then of its choices, are this faction's."""
    index = side[1].fielded_names
    units = [(line, index.find_short(line.name)) for line in lines]
    choices = sum(bool(unit.on_sale.find(name)) for line, unit in units if unit for name in line.choices)
    return sum(bool(unit) for _, unit in units), choices


def side_of(library: Library, found: Outline, lines: list[ListLine], expected: Catalogue | None) -> Side:
    """The game and faction. One that is not stated is worked out, if only one fits."""
    games = games_meant(library, found, expected)
    sides = [(catalogue, faction) for catalogue in games for faction in catalogue.factions.values()]
    header = found.one("faction")
    if header:
        named = [(c, f) for c in games if (f := c.faction_names.find(plain(header)))]
        if not named:
            game = games[0].name if len(games) == 1 else ""
            raise refusal(header, [faction.name for _, faction in sides], game)
        sides = named
    if len(sides) == 1:
        return sides[0]
    distinct = list({(line.name, *line.choices): line for line in lines}.values())[:50]
    scores: Mapping[Side, tuple[int, int]] = {side: recognised(side, distinct) for side in sides}
    best = max(scores.values())
    if not best[0] and not found.headers:
        raise RosterError("This is not a list: it has no Game or Faction line, and no line names a known unit.")
    fitting = [side for side in sides if scores[side] == best]
    if len(fitting) == 1:
        return fitting[0]
    missing = listing(word.title() for word in ("game", "faction") if not found.all(word))
    could_be = listing((f"{faction.name} ({catalogue.name})" for catalogue, faction in fitting), "or")
    raise RosterError(f"The list needs a {missing} line" + (f": it could be {could_be}." if len(fitting) <= 6 else "."))


def limit_of(catalogue: Catalogue, found: Outline) -> int:
    header = found.one("limit")
    if header is None:
        return catalogue.game.size
    with on_line(header.number):
        return read_limit(catalogue.game, plain(header))
