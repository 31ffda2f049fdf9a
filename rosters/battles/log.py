"""A battle's stored marks. Adding one reads none of the others, so it costs the same however long the game."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import Max
from django.http import Http404

from factions.names import renamed
from rosters.battles.marks import Mark
from rosters.engine import bounds
from rosters.models import Battle, BattleMark, BattleSide, Owner
from rosters.models.write_lock import write_lock
from rosters.owners import access

MOST_MARKS = 10_000


def locked(battle: Battle) -> Battle:
    found = Battle.objects.select_for_update().filter(pk=battle.pk).first()
    if found is None:  # Its host has just deleted it.
        raise Http404
    return found


def parsed(documents: Iterable[str]) -> list[Mark]:
    return [Mark.model_validate_json(document) for document in documents]


def marks_of(battle: Battle) -> list[Mark]:
    return parsed(battle.marks.values_list("document", flat=True))


def last_number(battle: Battle) -> int:
    return battle.marks.aggregate(last=Max("number"))["last"] or 0


def marks_since(battle: Battle, number: int) -> tuple[list[Mark], int]:
    """In the order of arrival, with the number of the last."""
    rows = list(battle.marks.filter(number__gt=number).order_by("number").values_list("number", "document"))
    return parsed(document for _, document in rows), rows[-1][0] if rows else number


def setup_if_no_news(battle_id: str, member: Owner | None, number: int) -> int | None:
    """Most of a club day's requests ask this, so it is one query. At 0 a phone may still lack its secrets."""
    if not (member and number):
        return None
    battle = Battle.objects.filter(pk=battle_id, members=member, marks__number__gte=number)
    found = list(battle.values_list("setup", "marks__number")[:2])
    return found[0][0] if [last for _, last in found] == [number] else None


def with_those_undone(battle: Battle, marks: list[Mark]) -> list[Mark]:
    """The marks, and the stored ones that they take back."""
    ids = [mark.key for mark in marks if mark.kind == "undo" and mark.key.isprintable()]
    return [*marks, *parsed(battle.marks.filter(mark_id__in=ids).values_list("document", flat=True))]


def visible_to(viewer: Owner | None, battle: Battle, marks: list[Mark]) -> list[Mark]:
    if all(mark.hidden_for is None for mark in marks):
        return marks
    own = {side.number for side in battle.sides.defer("army") if access.may_see_hidden(viewer, battle, side)}
    return [mark for mark in marks if mark.hidden_for is None or mark.hidden_for in own]


def is_about_secrets(mark: Mark, side: BattleSide) -> bool:
    return mark.kind != "undo" and mark.key.startswith((f"{side.number} shown", f"{side.number} secret"))


@write_lock()
@transaction.atomic
def add_marks(battle: Battle, marks: list[Mark], player: Owner | None) -> None:
    """Only a side's holder can write its secrets or bring them to light."""
    sides = locked(battle).sides.defer("army", "document")
    others = [side for side in sides if side.secrets and not access.may_see_secrets(player, side)]
    allowed = visible_to(player, battle, marks)
    append(battle, [mark for mark in allowed if not any(is_about_secrets(mark, side) for side in others)])


def append(battle: Battle, marks: list[Mark]) -> None:
    """One that is here already is passed over, so a phone may send anything twice."""
    known = set(battle.marks.filter(mark_id__in=[mark.id for mark in marks]).values_list("mark_id", flat=True))
    new = {mark.id: mark for mark in marks if mark.id not in known}.values()
    count = last_number(battle)
    bounds.check_count(count + len(new), MOST_MARKS, "A battle can have at most {most} marks.")
    BattleMark.objects.bulk_create(
        BattleMark(battle=battle, number=number, mark_id=mark.id, document=mark.model_dump_json())
        for number, mark in enumerate(new, count + 1)
    )


def reword(battle: Battle, words: Mapping[str, str]) -> None:
    """Replaces names in what players read of the marks: their labels, and the results of rolls."""
    for row in battle.marks.all():
        mark = Mark.model_validate_json(row.document)
        label, value = mark.label, mark.value
        for old, new in words.items():
            label = renamed(label, old, new)[:300]
            if isinstance(value, str) and mark.key.startswith("roll "):
                value = renamed(value, old, new)[: bounds.NAME]
        if (label, value) != (mark.label, mark.value):
            row.document = mark.model_copy(update={"label": label, "value": value}).model_dump_json()
            row.save()
