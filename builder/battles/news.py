"""What a phone sends from a battle, and what it is told."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from rosters.battles import log
from rosters.battles.marks import Mark
from rosters.battles.scored import ScoredBattle
from rosters.formats.roster_json import refusal
from rosters.models import Battle, Owner

SOME_MARKS: TypeAdapter[list[Mark]] = TypeAdapter(Annotated[list[Mark], Field(max_length=500)])
WHOLE_LOG: TypeAdapter[list[Mark]] = TypeAdapter(Annotated[list[Mark], Field(max_length=log.MOST_MARKS)])


def read_marks(text: str | bytes, shape: TypeAdapter[list[Mark]] = SOME_MARKS) -> list[Mark]:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        raise refusal(error, "list of marks") from None


def news(battle: Battle, viewer: Owner, since: int) -> dict[str, Any]:
    marks, up_to = log.marks_since(battle, since)
    shown = [mark.model_dump() for mark in log.visible_to(viewer, battle, marks)]
    found = {"setup": battle.setup, "upTo": up_to, "marks": shown}
    if not since or any(mark.may_reveal for mark in log.with_those_undone(battle, marks)):
        has_secrets = any(battle.sides.values_list("secrets", flat=True))  # Scoring reads both armies.
        secrets = ScoredBattle(battle).secrets_for(viewer) if has_secrets else {}
        found["secrets"] = {place: card.model_dump() for place, card in secrets.items()}
    return found
