"""Battles between members. One counts for the club with the result that both players have confirmed."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from rosters.battles.scored import ScoredBattle
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.models import Battle, Club, ClubGame, ClubMember, Owner

MOST_GAMES = 10_000
SHOWN_FOR = timedelta(days=7)
RECENT = 8  # A member is asked about so many of their battles.


class Candidate(NamedTuple):
    """A member's battle with another, which has something to confirm."""

    scored: ScoredBattle
    players: list[ClubMember]
    side: int  # The member's own.
    scores: list[int]  # None yet while it is under way.
    game: ClubGame | None

    @property
    def is_mine_to_confirm(self) -> bool:
        return self.game is None or self.game.claims.get(str(self.side)) != self.scores

    @property
    def is_asked_for(self) -> bool:
        return self.game is not None and self.game.claims.get(str(1 - self.side)) == self.scores


def candidate(member: ClubMember, battle: Battle) -> Candidate | None:
    """An event's battle counts through its event, and an imported one was not played here."""
    scored = ScoredBattle(battle)
    players = [member.club.member(side.holder) if side.is_taken else None for side in scored.seats]
    members = [one for one in players if one]
    if (
        len(players) != 2
        or len(set(members)) != 2
        or member not in members
        or battle.imported
        or hasattr(battle, "table")
    ):
        return None
    scores = [score.total for score in scored.outcome.scores] if scored.is_over else []
    return Candidate(scored, members, members.index(member), scores, member.club.games.filter(battle=battle).first())


def to_confirm(member: ClubMember) -> Iterator[Candidate]:
    between_members = Battle.objects.filter(sides__holder__in=member.club.members.all(), sides__is_taken=True)
    with_two = between_members.annotate(seated=Count("sides")).filter(seated=2).values("pk")
    own = Battle.objects.filter(pk__in=with_two, sides__holder=member.owner, table=None, imported=None)
    for battle in own.order_by("-created")[:RECENT]:
        one = candidate(member, battle)
        is_settled = one and one.game and one.game.scores and (not one.scores or one.game.scores == one.scores)
        if one and not is_settled:
            yield one


def under_way(club: Club) -> Iterable[ClubGame]:
    """Those that a player has put there lately, and that have no result yet."""
    lately = club.games.filter(scores__isnull=True, played__gt=timezone.now() - SHOWN_FOR).exclude(battle=None)
    return lately.select_related("first", "second").order_by("-played")


def clubs_for(battle: Battle, viewer: Owner | None) -> list[Club]:
    """Those of a player's that it can count for."""
    places = ClubMember.objects.filter(owner=viewer, is_removed=False).select_related("club") if viewer else []
    return [member.club for member in places if candidate(member, battle)]


def confirm(member: ClubMember, battle: Battle, seen: list[str]) -> None:
    """Inside `changing`. An earlier result stands until both have confirmed its correction."""
    one = candidate(member, battle)
    if one is None:
        raise RosterError("Only a battle between two members, each on their own phone, can count for the club.")
    if list(map(str, one.scores)) != seen:
        raise RosterError("That battle’s score has changed since you saw it. Look at it again.")
    battles = member.club.games.count() + (one.game is None)
    bounds.check_count(battles, MOST_GAMES, "A club can have at most {most} battles.")
    first, second = one.players
    game = one.game or ClubGame(club=member.club, battle=battle, first=first, second=second, played=battle.created)
    game.claims[str(one.side)] = one.scores
    game.game = one.scored.rules.game
    game.factions = [army.faction if army else "" for army in one.scored.armies]
    if one.scores and one.is_asked_for:
        game.scores, game.winner = one.scores, next(iter(one.scored.outcome.winners), None)
    game.save()
