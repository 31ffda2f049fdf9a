"""Battles, each as the player who downloaded it saw it."""

from django.utils import timezone

from factions.catalogue import HOUSE
from factions.names import plural
from rosters.battles import log
from rosters.battles import store as battle_store
from rosters.battles.armies import ARMY
from rosters.battles.scored import UNKNOWN, ScoredBattle
from rosters.engine.roster import RosterError
from rosters.formats.roster_json import RosterDocument
from rosters.imports.kind import SAME, Comparison, Kind, State
from rosters.imports.kinds.documents import as_stored
from rosters.imports.records import BattleRecord, SideRecord
from rosters.models import Battle, BattleSide, Owner, StoredRoster
from rosters.owners import access
from rosters.owners.personal import NOTES, blanked
from rosters.rulesets import versions
from rosters.rulesets.games import text_of


def side_record(scored: ScoredBattle, side: BattleSide, viewer: Owner) -> SideRecord:
    document, army = (
        text if access.may_see_notes(viewer, side) else blanked(text, NOTES) for text in (side.document, side.army)
    )
    own = side.roster if side.roster and side.roster.is_held_by(viewer) else None
    return SideRecord.model_construct(
        name=side.name,
        team=side.team,
        is_mine=access.may_see_secrets(viewer, side),
        is_taken=side.is_taken,
        roster_id=(own.origin or own.pk) if own else "",
        roster=RosterDocument.model_validate_json(document) if document else None,
        army=ARMY.validate_json(army) if army else None,
        secrets=[card if scored.is_known_to(viewer, side, at) else UNKNOWN for at, card in enumerate(side.secrets)],
    )


def record_of(battle: Battle, viewer: Owner, known_as: str) -> BattleRecord:
    scored = ScoredBattle(battle)
    return BattleRecord(
        id=known_as,
        created=battle.created,
        address=battle.address,
        ruleset_text=text_of(battle.address.removeprefix(HOUSE)) or "",
        rules=scored.rules,
        sides=[side_record(scored, side, viewer) for side in scored.seats],
        marks=log.visible_to(viewer, battle, log.marks_since(battle, 0)[0]),
    )


class Battles(Kind[BattleRecord]):
    NAME, ONE, MANY = "battle", "battle", "battles"
    record = BattleRecord

    def find(self, key: str) -> Battle | None:
        return Battle.objects.held_by(self.owner).first_known_as(key)

    def here(self, key: str) -> BattleRecord | None:
        battle = self.find(key)
        return record_of(battle, self.owner, key) if battle else None

    def title(self, record: BattleRecord) -> str:
        return f"{' v '.join(side.name for side in record.sides)}: {record.rules.scenario.name}"

    def merged(self, here: BattleRecord, offered: BattleRecord) -> BattleRecord:
        """Logs merge by union, as they do between phones."""
        marks = {mark.id: mark for mark in (*here.marks, *offered.marks)}
        return offered.model_copy(update={"marks": list(marks.values())})

    def compare(self, key: str, here: BattleRecord, offered: BattleRecord) -> Comparison:
        """A battle that was played on this site is its opponents' too, so no download changes it."""
        battle, more = self.find(key), len(offered.marks) - len(here.marks)
        if not (battle and battle.imported and battle.is_owned_by(self.owner) and more):
            return SAME
        return Comparison(State.DIFFERS, [f"It has {plural(more, 'more tap')} than yours."], is_ticked=True)

    def side(self, battle: Battle, number: int, record: SideRecord) -> BattleSide:
        return BattleSide(
            battle=battle,
            number=number,
            holder=self.owner if record.is_mine else None,
            roster=StoredRoster.objects.live().held_by(self.owner).first_known_as(record.roster_id or "none"),
            document=as_stored(self.owner, record.roster) if record.roster else "",
            army=ARMY.dump_json(record.army).decode() if record.army else "",
            **record.model_dump(include={"name", "team", "is_taken", "secrets"}),
        )

    def put(self, key: str, record: BattleRecord) -> None:
        battle = self.find(key) or Battle(owner=self.owner, origin=key, created=record.created, imported=timezone.now())
        version = versions.for_import(self.owner, record.address.removeprefix(HOUSE), record.ruleset_text)
        battle.address = HOUSE + version if record.ruleset_text else record.address
        battle.rules, battle.setup = record.rules.model_dump_json(), battle.setup + 1
        battle.save()
        battle.sides.all().delete()
        battle.marks.all().delete()
        BattleSide.objects.bulk_create(self.side(battle, number, side) for number, side in enumerate(record.sides))
        log.append(battle, record.marks)
        try:
            ScoredBattle(battle).is_over  # noqa: B018 - scoring it is the check
        except (LookupError, ValueError, ArithmeticError):
            raise RosterError("Its scenario, armies and secrets do not fit together.") from None

    def remove(self, key: str) -> None:
        if battle := self.find(key):
            battle_store.delete(battle)
