"""Finds the game and faction of a paste: from its headers, its title, or the names of its units."""

import re
from collections.abc import Callable

from factions.catalogue import Catalogue, Faction
from factions.library import Library
from factions.names import words
from rosters.formats.header import Side, games_meant, plain, recognised, side_of
from rosters.formats.lines import Header, ListLine, Outline
from rosters.formats.pasted import english
from rosters.formats.pasted.lexicon import game_lexicon
from rosters.formats.pasted.rows import Row
from rosters.formats.pasted.tokens import Token, having

SAMPLE = 60
LONGEST = 400
AFTER_THE_NAME = re.compile(r"\s*(?:[(\[,/:|]|\s[-–—]\s|\s(?=[0-9]+\s?[a-z]))", re.I)


def trim(header: Header, is_known: Callable[[str], object]) -> None:
    """`Faction: Forsaken - Saint Mary (500)` names a faction, and then more."""
    if not is_known(plain(header)):
        for cut in list(AFTER_THE_NAME.finditer(header.value))[:5]:
            if is_known(header.value[: cut.start()]):
                header.value = header.value[: cut.start()]
                return


def as_lines(names: list[Token]) -> list[ListLine]:
    lines: list[ListLine] = []
    for token in having(names, "UNIT|GEAR"):
        if token.fits("UNIT"):
            lines.append(ListLine(0, 0, "", token.text))
        elif lines:
            lines[-1].choices.append(token.text)
    return lines


def games_named(names: dict[Catalogue, list[Token]], texts: list[str]) -> list[Catalogue]:
    """The one that a title names comes first, and then its other editions. A year names an edition by itself."""
    years = set(re.findall(r"\b[0-9]{4}\b", " ".join(texts[:5])))
    dated = [g for g in names if having(names[g], "FACTION") and any(n[-4:] in years for n in (g.name, *g.aliases))]
    said = sorted(
        ((token.text, game) for game in names for token in having(names[game], "GAME")), key=lambda p: -len(p[0])
    )
    editions = [game for name, _ in said[:1] for game in names if game.name.startswith(f"{name} ")]
    return dated[:1] or [*(game for _, game in said[:1]), *editions]


def is_title_of(game: Catalogue, faction: Faction, text: str) -> bool:
    """It names this faction, and no unit."""
    names = list(game_lexicon(game).names_in(text))
    is_named = any(game.faction_names.find(token.text) is faction for token in having(names, "FACTION"))
    return is_named and not text[0].isdigit() and all(token.fits("FACTION") for token in having(names, "UNIT"))


def find_sides(
    library: Library, found: Outline, rows: list[Row], expected: Catalogue | None
) -> tuple[list[Side], bool]:
    """One side, or one faction in each edition that it could be of; and whether a line prefers the first."""
    for header in found.all("game"):
        trim(header, library.find)
    games = games_meant(library, found, expected)
    for header in found.all("faction"):
        trim(header, lambda name: any(game.faction_names.find(name) for game in games))
    if found.all("game") and found.all("faction"):
        return [side_of(library, found, [], expected)], True

    texts = list(dict.fromkeys(row.text[:LONGEST] for row in rows))[:SAMPLE]
    names = {
        game: [token for text in texts for token in game_lexicon(game).names_in(text)]
        for game in (games if found.all("game") else library.games)
    }
    named = [] if found.all("game") else games_named(names, texts)
    games = [game for game in named if game is expected] or named or games
    lines = {game: as_lines(names.get(game, [])) for game in games}
    scores = {(game, one): recognised((game, one), lines[game]) for game in games for one in game.factions.values()}
    stated = [plain(header) for header in found.all("faction")]
    said = {game: stated or [token.text for token in having(names.get(game, []), "FACTION")] for game in games}
    titled = [(game, one) for game, one in scores if any(game.faction_names.find(name) is one for name in said[game])]
    # A title may name the opponent's faction too, so the units must not speak against it.
    opening = texts[:1] if not english.HEDGES.intersection(words("".join(texts[:1]))) else []
    first = [(g, f) for g, f in titled for text in opening if is_title_of(g, f, text)]
    fitting = [side for side in titled if stated or scores[side][0] * 2 >= max(scores.values())[0]]
    fitting = [side for side in fitting if side in first] or first or fitting
    best = max(fitting or scores, key=lambda side: (side[0] in named[:1], scores[side]))
    editions = [(g, one) for g in games if g is not best[0] and (one := g.faction_names.find(best[1].name))]
    is_clear = not any(scores[side] == scores[best] for side in scores if side not in (best, *editions))
    if not fitting and not (is_clear and scores[best][0]):
        found.headers += [Header(0, "game", game.name, False) for game in named[:1]]
        return [side_of(library, found, [line for game in games for line in lines[game]], expected)], True
    return [best, *editions], bool(named)
