"""Builds a Catalogue from specs, or refuses them with the file and place of the mistake."""

import math
from pathlib import Path
from typing import NamedTuple

from factions import campaign
from factions.bans import ban, cap
from factions.catalogue import ROSTER, Catalogue, Entry, Faction, Limit, Value
from factions.doubts import doubts_about
from factions.files import blame, merged, validated
from factions.formulas import NAMED
from factions.linker import Linker, split_argument
from factions.mistakes import (
    check_message,
    check_odds,
    check_scenario,
    check_states,
    check_table,
    refuse_loops,
    refuse_values_in_loops,
)
from factions.names import key
from factions.schema import EntrySpec, FactionSpec, FileSpec, LimitSpec, SlotSpec, ValueSpec
from factions.selectors import NAME, WITH
from factions.specs import File, Specs, read_folder
from factions.vocabulary import Vocabulary, require

AS_WRITTEN = {"kind", "role", "text", "form", "stats", "repeats", "uses", "odds", "brackets", "miniature"}
EARNED = SlotSpec.model_validate({"from": " or ".join(campaign.LISTS), "max": "any"})
PLACEHOLDERS = {"name", "unit", "scope", "named", "who", "n", "min", "max"}


class Draft(NamedTuple):
    """An entry that is not linked yet."""

    entry: Entry
    spec: EntrySpec
    file: File
    place: str


def build(specs: Specs) -> Catalogue:
    return CatalogueBuilder(specs).catalogue()


def load_game(folder: Path) -> Catalogue:
    return build(read_folder(folder))


class CatalogueBuilder:
    def __init__(self, specs: Specs, most_steps: float = math.inf) -> None:
        self.specs = specs
        self.game = specs.game
        self.shared = list(specs.shared)
        if rules := self.game.campaign:
            path = specs.shared[0].path
            self.shared.append(File(path, validated(path, campaign.as_fixture(rules, bool(self.game.odds)), FileSpec)))
        self.factions = list(specs.factions)
        self.words = Vocabulary(steps_left=most_steps)
        self.entries: dict[str, Entry] = {}
        self.value_files: dict[str, dict[str, Path]] = {}  # For each faction, the file that has the last word on each.

    def catalogue(self) -> Catalogue:
        drafts = [draft for file in self.shared + self.factions for draft in self.drafts(file)]
        roots = {file.faction: self.root(file) for file in self.factions}
        blanks = {file.faction: self.blank_model(file) for file in self.factions if self.game.cards}
        self.learn_names(drafts, [*roots.values(), *blanks.values()])
        everything = [*drafts, *roots.values(), *blanks.values()]
        self.link(everything)
        with blame(self.shared[0].path, "play"):
            self.words.selector(self.game.play.special_for)
        with blame(self.shared[0].path, "odds"):
            check_odds(self.game.odds)
        factions = {f.faction: self.faction(f, roots[f.faction], blanks.get(f.faction)) for f in self.factions}
        self.places = places = {draft.entry: (draft.file.path, draft.place) for draft in everything}
        for file in self.factions:
            if not file.spec.roster.model_fields_set & {"holds", "values"}:  # Its formulas are then the game's.
                places[roots[file.faction].entry] = (self.shared[0].path, ROSTER)
        for faction in factions.values():
            with blame(places[faction.roster][0], "values"):
                refuse_values_in_loops(faction, places, self.value_files[faction.id], self.words.spend)
        self.check_battles()
        return Catalogue(
            scenarios={name: one for file in self.shared for name, one in file.spec.scenarios.items()},
            decks={name: one for file in self.shared for name, one in file.spec.decks.items()},
            conditions={name: one for file in self.shared for name, one in file.spec.conditions.items()},
            table=self.specs.table.spec.table,
            id=self.specs.id,
            # The linked entries replace their specs, which would double a game's memory.
            game=self.game.model_copy(update={"entries": {}, "scenarios": {}}),
            guide=self.specs.guide,
            factions=factions,
            entries=self.entries,
            labels=self.words.tags,
            warnings=tuple(doubts_about(self.specs, self.words, places)),
        )

    def check_battles(self) -> None:
        scenarios = {name for file in self.shared for name in file.spec.scenarios}
        decks = {name: len(deck.cards) for file in self.shared for name, deck in file.spec.decks.items()}
        with blame(self.shared[0].path, "play"):
            self.words.optional_selector(self.game.play.spent)
            if self.game.play.scenario:
                require(self.game.play.scenario, scenarios, "scenario")
        if not self.specs.inherits_table:
            conditions = {name: one for file in self.shared for name, one in file.spec.conditions.items()}
            with blame(self.specs.table.path, "table"):
                check_table(self.specs.table.spec.table, self.words, conditions, scenarios)
        for path, spec, faction in self.shared + self.factions:
            with blame(path, "table"):
                if "table" in spec.model_fields_set and path != self.specs.table.path:
                    raise ValueError("a game has one table, in game.yaml or in a shared file")
            for name, scenario in spec.scenarios.items():
                with blame(path, f"scenarios.{name}"):
                    if faction:
                        raise ValueError("a scenario belongs to the game, not to a faction")
                    check_scenario(scenario, self.words, self.entries, scenarios, decks)

    def seen_from(self, file: File) -> list[File]:
        return [*self.shared, file] if file.faction else self.shared

    def list_defaults(self, file: File, name: str) -> EntrySpec:
        files = self.seen_from(file)
        with blame(file.path, f"entries.{name}"):
            require(name, [known for f in files for known in f.spec.lists], "list")
        defaults = EntrySpec()
        for f in files:
            defaults = merged(defaults, f.spec.lists.get(name, EntrySpec()))
        return defaults

    def draft(self, file: File, list_id: str, local_id: str, defaults: EntrySpec, own: EntrySpec) -> Draft:
        spec = merged(defaults, own)
        if self.game.campaign and spec.kind in ("model", "squad"):
            spec = spec.model_copy(update={"slots": spec.slots | {campaign.SLOT: EARNED}})
        tags = {split_argument(tag)[0] for tag in spec.tags}
        entry = Entry(
            id=f"{file.faction}/{local_id}" if file.faction else local_id,
            name=own.name,
            key=key(own.name),
            faction=file.faction,
            list=list_id,
            group=defaults.name,
            page=spec.page or (file.spec.page if isinstance(file.spec, FactionSpec) else ""),
            aliases=tuple(spec.aliases),
            cost=None if spec.cost == "unknown" else spec.cost,
            tags=frozenset({local_id, list_id, spec.kind, NAME + key(own.name), *tags} - {""}),
            **spec.model_dump(include=AS_WRITTEN),
        )
        return Draft(entry, spec, file, f"entries.{list_id}.{local_id}")

    def drafts(self, file: File) -> list[Draft]:
        drafts = []
        for list_id, specs in file.spec.entries.items():
            defaults = self.list_defaults(file, list_id)
            for local_id, spec in specs.items():
                draft = self.draft(file, list_id, local_id, defaults, spec)
                with blame(file.path, draft.place):
                    self.words.spend(10 * (len(draft.spec.tags) + len(draft.spec.stats)))
                    if not spec.name:
                        raise ValueError("an entry needs a 'name'")
                    if self.entries.setdefault(draft.entry.id, draft.entry) is not draft.entry:
                        raise ValueError(f"the id '{local_id}' is taken")
                drafts.append(draft)
        return drafts

    def root(self, file: File) -> Draft:
        assert isinstance(file.spec, FactionSpec)
        spec = merged(self.game.roster, file.spec.roster)
        entry = Entry(
            ROSTER, file.spec.name.strip() or file.faction, ROSTER, "group", file.faction, tags=frozenset({ROSTER})
        )
        return Draft(entry, spec, file, ROSTER)

    def blank_model(self, file: File) -> Draft:
        assert self.game.cards
        name = self.game.cards.models
        return self.draft(file, name, "", self.list_defaults(file, name), EntrySpec(cost="unknown"))

    def learn_names(self, drafts: list[Draft], others: list[Draft]) -> None:
        words = self.words
        words.stats |= {*self.game.stats, *self.game.weapon_stats}
        for file in self.shared + self.factions:
            words.values |= set(file.spec.values)
            words.tags |= {name: spec.name for name, spec in file.spec.lists.items() if spec.name}
            words.learn_tags(file.spec.lists)
            words.stats |= {stat for spec in file.spec.lists.values() for stat in spec.stats}
            words.learn_tags(tag for slot in file.spec.slots.values() for tag in slot.tags)
        words.tags |= {draft.entry.id.rpartition("/")[2]: draft.entry.name for draft in drafts}
        for entry, spec, *_ in drafts + others:
            words.learn_tags(tag for tag in entry.tags if not tag.startswith(NAME))
            words.learn_tags(tag for change in spec.changes for tag in change.tags)
            words.learn_tags(tag for slot in spec.slots.values() for tag in slot.tags)
        with blame(self.shared[0].path, "headings"):
            words.check_stats(self.game.headings)
        for tag, stats in self.game.cards.attacks.items() if self.game.cards else ():
            words.learn_tags([tag])
            with blame(self.shared[0].path, f"cards.attacks.{tag}"):
                words.check_stats(stats)
        with blame(self.shared[0].path, "phrases and badges"):
            for tag in [*self.game.phrases, *self.game.badges]:
                words.selector(tag)
        words.tags |= self.game.phrases

    def link(self, drafts: list[Draft]) -> None:
        linkers = {}
        for file in [self.shared[0], *self.factions]:
            templates = {name: slot for f in self.shared for name, slot in f.spec.slots.items()}
            templates |= {n: merged(templates.get(n, slot), slot) for n, slot in file.spec.slots.items()}
            linkers[file.faction] = Linker(file.faction, self.entries, templates, self.words)
        abilities = self.game.cards and self.game.cards.abilities
        on_cards = [entry for entry in self.entries.values() if entry.list == abilities]
        unknown_tags = frozenset(WITH + tag for entry in on_cards for tag in entry.tags)
        for entry, spec, file, place in drafts:
            with blame(file.path, place):  # Slots read `only`, so it is linked first.
                entry.only = self.words.optional_selector(spec.only)
        for entry, spec, file, place in drafts:
            with blame(file.path, place):
                for name in spec.values:
                    require(name, self.words.values, "value")
                linkers[file.faction].link(entry, spec)
            if entry.kind == "model":
                entry.unknown_tags = unknown_tags
        sound: set[Entry] = set()
        for entry, _, file, place in drafts:
            with blame(file.path, place):
                refuse_loops(entry, (), sound)

    def faction(self, file: File, root: Draft, blank: Draft | None) -> Faction:
        assert isinstance(file.spec, FactionSpec)
        values: dict[str, Value] = {}
        limits: dict[str, Limit] = {}
        states = {}
        files = self.value_files[file.faction] = {}
        for path, spec, home in self.seen_from(file):
            for name, value in spec.values.items():
                with blame(path, f"values.{name}"):
                    values[name] = self.value(value, values.get(name))
                files[name] = path
            for name, limit in spec.limits.items():
                with blame(path, f"limits.{name}"):
                    limits[name] = self.limit(name, limit)
            with blame(path, "banned"):
                limits |= {f"banned-{e.key}": ban(e, file.faction) for e in self.named(spec.banned, home, file.faction)}
            for name, most in spec.caps.items():
                with blame(path, f"caps.{name}"):
                    limits |= {f"cap-{e.key}": cap(e, most) for e in self.named([name], home, file.faction)}
            for name, state in spec.states.items():
                with blame(path, f"states.{name}"):
                    self.words.check_stats([*state.add, *state.set])
                    for text in (state.subject, *state.fallen):
                        self.words.selector(text)
                states[name] = state
        with blame(file.path, "states"):
            check_states(states.values())
        return Faction(
            id=file.faction,
            name=file.spec.name.strip() or file.faction,
            aliases=(file.faction, *file.spec.aliases),
            summary=file.spec.summary,
            page=file.spec.page,
            colour=file.spec.colour,
            roster=root.entry,
            entries=tuple(e for home in (file.faction, "") for e in self.entries.values() if e.faction == home),
            values=values,
            limits=tuple(limits.values()),
            states=tuple(states.values()),
            blank_model=blank.entry if blank else None,
            emblem=file.spec.emblem or self.game.emblem,
            style=self.game.style,
        )

    def named(self, names: list[str], home: str, faction: str) -> list[Entry]:
        """The entries that a faction has under these ids. What the game's own file names, it may lack."""
        found = []
        for name in names:
            self.words.spend(len(self.entries) // 5)
            local_ids = {e.id.rpartition("/")[2] for e in self.entries.values() if not home or e.faction in ("", home)}
            require(name, local_ids, "entry")
            found.append(self.entries.get(f"{faction}/{name}") or self.entries.get(name))
        return [entry for entry in found if entry]

    def value(self, spec: int | str | ValueSpec, inherited: Value | None) -> Value:
        if isinstance(spec, ValueSpec):
            show = self.words.optional_selector(spec.show)
            return Value(self.words.formula(spec.formula), spec.unknown, spec.label, show)
        formula = self.words.formula(spec)
        return Value(formula, False, inherited.label, inherited.show) if inherited else Value(formula)

    def limit(self, name: str, spec: LimitSpec) -> Limit:
        for placeholder in check_message(spec.message):
            require(placeholder, PLACEHOLDERS | self.words.values, "placeholder")
            self.words.read.add(placeholder)
        measure = self.words.formula(spec.measure)
        return Limit(
            id=name,
            subject=self.words.selector(spec.subject),
            when=None if spec.when == 1 else self.words.formula(spec.when),
            measure=measure,
            min=None if spec.min is None else self.words.formula(spec.min),
            max=None if spec.max is None else self.words.formula(spec.max),
            message=spec.message,
            page=spec.page,
            notice=spec.notice,
            meter=spec.meter,
            reads_links=any(m.word == NAMED for m in measure.measures),
            scope=measure.measures[0].scope if measure.measures else "",
        )
