"""A stored battle as its pages read it."""

from functools import cached_property

from factions.schema import SecretCardSpec
from rosters.battles import scoring
from rosters.battles.armies import ARMY, Army
from rosters.battles.log import marks_of
from rosters.battles.marks import State, fold
from rosters.battles.rules import Rules
from rosters.battles.standing import Side, side_of
from rosters.models import Battle, BattleSide, Owner
from rosters.owners import access
from rosters.owners.personal import NOTES, blanked

UNKNOWN = ""  # A secret that is on paper, or that was hidden from whoever downloaded the battle.


class ScoredBattle:
    """A stored battle, scored as it stands."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.rules = battle, Rules.model_validate_json(battle.rules)
        self.seats = sorted(battle.sides.all(), key=lambda side: side.number)

    @cached_property
    def armies(self) -> list[Army | None]:
        return [ARMY.validate_json(side.army) if side.army else None for side in self.seats]

    @cached_property
    def state(self) -> State:
        return fold(marks_of(self.battle))

    @cached_property
    def sides(self) -> list[Side]:
        draw = self.rules.scenario.secrets.draw if self.rules.scenario.secrets else 0
        names = {card: spec.name for card, spec in self.rules.cards.items()} | {UNKNOWN: "A secret objective"}
        return [
            side_of(
                self.rules,
                self.state,
                s.number,
                s.name,
                s.team,
                army,
                [names[card] for card in s.secrets or [UNKNOWN] * draw],
            )
            for s, army in zip(self.seats, self.armies, strict=True)
        ]

    @cached_property
    def outcome(self) -> scoring.Outcome:
        return scoring.score(self.rules, self.sides, self.state)

    @property
    def is_over(self) -> bool:
        return self.outcome.is_final

    def is_known_to(self, viewer: Owner | None, side: BattleSide, at: int) -> bool:
        """A secret is its holder's alone, until they reveal it or it is met."""
        is_revealed = any(self.state.number(f"{side.number} {what} {at}") for what in ("shown", "secret"))
        return side.secrets[at] != UNKNOWN and (is_revealed or access.may_see_secrets(viewer, side))

    def secrets_for(self, viewer: Owner | None) -> dict[str, SecretCardSpec]:
        """By side and place."""
        return {
            f"{side.number} {at}": self.rules.cards[card]
            for side in self.seats
            for at, card in enumerate(side.secrets)
            if self.is_known_to(viewer, side, at)
        }

    def armies_for(self, viewer: Owner | None) -> list[Army | None]:
        texts = (side.army if access.may_see_notes(viewer, side) else blanked(side.army, NOTES) for side in self.seats)
        return [ARMY.validate_json(text) if text else None for text in texts]
