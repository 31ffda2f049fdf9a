"""Ratings, how factions fare, and each player's record."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.clubs.pages import ClubPage
from builder.common.pages import show
from builder.owners.visitors import owner_of
from rosters.clubs.records import Line, Played, Records, Tally, tallies
from rosters.competition.ratings import METHOD
from rosters.owners import access

GAMES_SHOWN = 100


@dataclass
class PlayersPage(ClubPage):
    TEMPLATE = "clubs/players.jinja"
    tab = "players"

    lines: list[Line]
    factions: list[tuple[str, Tally]]
    method: str = METHOD


@dataclass
class RecordPage(ClubPage):
    TEMPLATE = "clubs/record.jinja"
    tab = "players"

    line: Line
    games: list[Played]
    with_factions: list[tuple[str, Tally]]
    against_factions: list[tuple[str, Tally]]
    against_players: list[tuple[str, Tally]]
    method: str = METHOD


@require_safe
def players(request: HttpRequest, club_id: str) -> HttpResponse:
    club = access.club_to_see(viewer := owner_of(request), club_id)
    records = Records(club)
    return show(request, PlayersPage(club, viewer, records.lines, records.factions))


@require_safe
def record(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    club = access.club_to_see(viewer := owner_of(request), club_id)
    records = Records(club)
    line = next((line for line in records.lines if line.player.id == player_id), None)
    if line is None:
        raise Http404
    games = records.games_of(line.player)
    page = RecordPage(
        club=club,
        viewer=viewer,
        line=line,
        games=games[:GAMES_SHOWN],
        with_factions=tallies(games, lambda game: game.factions[0] or "Faction not known"),
        against_factions=tallies(games, lambda game: game.factions[1] or "Faction not known"),
        against_players=tallies(games, lambda game: game.players[1].name),
    )
    return show(request, page)
