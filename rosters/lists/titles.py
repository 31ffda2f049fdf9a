"""What to call a stored roster without judging it."""

from rosters.engine.roster import Roster, spelt_out
from rosters.rulesets.games import library


def title_of(roster: Roster) -> str:
    """As its Report's title, where this site has its game and faction."""
    book = library().book(roster.game) if library().has_book(roster.game) else None
    if book and roster.faction in book.factions:
        return roster.name or f"{book.factions[roster.faction].name} {book.game.roster_word}"
    return roster.name or spelt_out(roster.faction)
