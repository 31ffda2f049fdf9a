"""What is stored. No rule lives here."""

from rosters.models.battles import Battle, BattleMark, BattleSide
from rosters.models.campaigns import Aftermath, Challenge, LedgerLine, StoryPost, Territory, TerritoryMove, Warband
from rosters.models.cards import CardChange, CardSet, OwnedModel, SavedCard
from rosters.models.clubs import Club, ClubGame, ClubList, ClubMember
from rosters.models.events import (
    Adjustment,
    EntryClaim,
    Event,
    EventChange,
    EventEntry,
    EventList,
    ListQuerySet,
    Round,
    Table,
    Wait,
)
from rosters.models.feedback import Feedback
from rosters.models.ids import ID_LETTERS, public_id, secret_key
from rosters.models.imports import Import, ImportStep
from rosters.models.kept import KeptQuerySet, KeptThing, SharedThing
from rosters.models.lists import BIN_DAYS, FrozenCopy, Photo, Revision, RevisionQuerySet, RosterQuerySet, StoredRoster
from rosters.models.owners import Owner
from rosters.models.rulesets import RulesetVersion, StoredRuleset
from rosters.models.work import JOB_MINUTES, Job, JobQuerySet, Usage

__all__ = [
    "Adjustment",
    "Aftermath",
    "BIN_DAYS",
    "Battle",
    "BattleMark",
    "BattleSide",
    "CardChange",
    "CardSet",
    "Challenge",
    "Club",
    "ClubGame",
    "ClubList",
    "ClubMember",
    "EntryClaim",
    "Event",
    "EventChange",
    "EventEntry",
    "EventList",
    "Feedback",
    "FrozenCopy",
    "ID_LETTERS",
    "Import",
    "ImportStep",
    "JOB_MINUTES",
    "Job",
    "JobQuerySet",
    "KeptQuerySet",
    "KeptThing",
    "LedgerLine",
    "ListQuerySet",
    "OwnedModel",
    "Owner",
    "Photo",
    "Revision",
    "RevisionQuerySet",
    "RosterQuerySet",
    "Round",
    "RulesetVersion",
    "SavedCard",
    "SharedThing",
    "StoredRoster",
    "StoredRuleset",
    "StoryPost",
    "Table",
    "Territory",
    "TerritoryMove",
    "Usage",
    "Wait",
    "Warband",
    "public_id",
    "secret_key",
]
