"""How a club's players and factions have fared. Nothing of it is stored, so a corrected result corrects it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from factions.names import in_order, key
from rosters.competition import ratings
from rosters.events.lists import rules_of
from rosters.events.ranking import outcome_at, scheme_of
from rosters.models import Club, ClubMember, EventEntry, Table

SHARES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Player(NamedTuple):
    """A member, or a guest at one of the club's events."""

    id: str  # For an address.
    name: str


class Played(NamedTuple):
    when: datetime
    players: tuple[Player, Player]
    scores: list[int]
    share: float  # The first player's.
    factions: list[str]
    game: str
    where: str  # Its event's name, if it had one.
    link: str

    def turned(self) -> "Played":
        first, second = self.players
        mirrored = {"scores": self.scores[::-1], "factions": self.factions[::-1], "share": 1 - self.share}
        return self._replace(players=(second, first), **mirrored)  # type: ignore[arg-type]


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def count(self, share: float) -> None:
        self.won += share == 1
        self.drawn += share == 0.5
        self.lost += share == 0


class Line(NamedTuple):
    player: Player
    rating: int
    tally: Tally


def tallies(games: Iterable[Played], name: Callable[[Played], str]) -> list[tuple[str, Tally]]:
    """For the first player of each game. The most played come first."""
    found: dict[str, Tally] = defaultdict(Tally)
    for game in games:
        found[name(game)].count(game.share)
    return sorted(found.items(), key=lambda pair: (-pair[1].games, in_order(pair[0])))


def as_player(member: ClubMember) -> Player:
    return Player(f"m{member.pk}", member.name)


class Records:
    def __init__(self, club: Club) -> None:
        self.club, self.people = club, list(club.people.order_by("-pk"))
        # Two browsers that both joined may have become one player since.
        self.by_owner = {member.owner_id: member for member in self.people if member.owner_id}
        self.games = sorted([*self.battles(), *self.event_games()], key=lambda game: game.when)

    def player(self, member: ClubMember) -> Player:
        return as_player(self.by_owner.get(member.owner_id or 0, member))

    def battles(self) -> Iterator[Played]:
        members = {member.pk: member for member in self.people}
        for one in self.club.games.filter(scores__isnull=False).order_by("pk"):
            players = self.player(members[one.first_id]), self.player(members[one.second_id])
            share = 0.5 if one.winner is None else 1.0 - one.winner
            link = reverse("battle-report", args=[one.battle_id]) if one.battle_id else ""
            yield Played(one.played, players, one.scores, share, one.factions, one.game, "", link)

    def entrants(self) -> dict[int, Player]:
        """By an entry's id: the member of that name; or else the one whose only entry it is; or else a guest."""
        entries = list(EventEntry.objects.filter(event__club=self.club).order_by("pk").only("player", "owner", "event"))
        named = {key(member.name): self.player(member) for member in self.people}
        held = Counter((entry.event_id, entry.owner_id) for entry in entries)
        found, guests = {}, dict[str, Player]()
        for entry in entries:
            own = self.by_owner.get(entry.owner_id or 0) if held[entry.event_id, entry.owner_id] == 1 else None
            guest = guests.setdefault(key(entry.player), Player(f"g{entry.pk}", entry.player))
            found[entry.pk] = named.get(key(entry.player)) or (as_player(own) if own else guest)
        return found

    def event_games(self) -> Iterator[Played]:
        events = {event.pk: (event, scheme_of(event), rules_of(event)) for event in self.club.events.all()}
        tables = Table.objects.filter(round__event__club=self.club, scores__isnull=False).select_related("round")
        entrants = self.entrants()
        for table in tables.order_by("round__number", "pk"):
            event, scheme, catalogue = events[table.round.event_id]
            players = entrants[table.first_id], entrants[table.second_id or table.first_id]
            if players[0] != players[1]:
                yield Played(
                    when=table.played or event.starts or event.created,
                    players=players,
                    scores=table.scores,
                    share=SHARES[outcome_at(scheme, table, table.first_id)],
                    factions=table.factions or ["", ""],
                    game=catalogue.name if catalogue else event.game,
                    where=event.name,
                    link=reverse("standings", args=[event.pk]),
                )

    @cached_property
    def from_each_side(self) -> list[Played]:
        return [one for game in self.games for one in (game, game.turned())]

    @cached_property
    def lines(self) -> list[Line]:
        """The highest rating first, and then the members who have not played."""
        rated = ratings.ratings((*game.players, game.share) for game in self.games)
        counts = {self.player(member): Tally() for member in self.people if member.is_here}
        for game in self.from_each_side:
            counts.setdefault(game.players[0], Tally()).count(game.share)
        lines = (Line(player, round(rated.get(player, ratings.START)), tally) for player, tally in counts.items())
        return sorted(lines, key=lambda line: (not line.tally.games, -line.rating, in_order(line.player.name)))

    @property
    def factions(self) -> list[tuple[str, Tally]]:
        """A game between two lists of one faction says nothing of it."""
        telling = (game for game in self.from_each_side if game.factions[0] not in ("", game.factions[1]))
        return tallies(telling, lambda game: game.factions[0])

    def games_of(self, player: Player) -> list[Played]:
        """The newest first, each with that player first."""
        return [game for game in reversed(self.from_each_side) if game.players[0] == player]
