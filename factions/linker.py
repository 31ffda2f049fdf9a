"""Turns the names in an entry's fixture into the entries, slots and formulas that they mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from factions.catalogue import BORROWED, CHOSEN, Change, Entry, Grant, Hold, Link, Slot, Stock, describe
from factions.files import merged
from factions.names import did_you_mean
from factions.ranges import ANY
from factions.schema import EntrySpec, HoldSpec, SlotSpec
from factions.spec import ChangeSpec
from factions.vocabulary import Vocabulary, require

WITH_ARGUMENT = re.compile(r"(.*?)(?:\((.*)\))?", re.S)


def split_argument(text: str) -> tuple[str, str]:
    """`jump(12)` is the entry `jump` with the argument `12`."""
    match = WITH_ARGUMENT.fullmatch(text)
    assert match  # Every part of the pattern is optional.
    return match[1].strip(), match[2] or ""


@dataclass
class Linker:
    """Links the entries of one faction, or with no faction those that a game shares."""

    faction: str
    entries: Mapping[str, Entry]
    templates: Mapping[str, SlotSpec]
    vocabulary: Vocabulary
    _slots: dict[str, Slot] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.own = self.of(self.faction) + (self.of("") if self.faction else [])

    def of(self, faction: str) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.faction == faction]

    def find(self, name: str) -> Entry:
        if entry := self.entries.get(f"{self.faction}/{name}") or self.entries.get(name):
            return entry
        known = [entry.id.rpartition("/")[2] for entry in self.own]
        raise ValueError(f"there is no entry '{name}'.{did_you_mean(name, known)}")

    def grants(self, names: list[str]) -> tuple[Grant, ...]:
        found = []
        for name, argument in map(split_argument, names):
            self.vocabulary.spend(len(self.own) // 5)
            whole_list = [Grant(entry) for entry in self.own if entry.list == name]
            found += whole_list or [Grant(self.find(name), argument)]
        return tuple(found)

    def link(self, entry: Entry, spec: EntrySpec) -> None:
        words = self.vocabulary
        words.spend(sum(spec.starts.values()) + 50 * (len(spec.slots) + len(spec.changes) + len(spec.summons)))
        words.check_stats(spec.stats)
        links: dict[str, tuple[Link, ...]] = {}
        for tag, argument in map(split_argument, spec.tags):
            if selector := words.optional_selector(argument):
                links[tag] = (*links.get(tag, ()), Link(selector, describe(selector, words.tags)))
        entry.links = links
        entry.keywords = self.grants(spec.keywords)
        entry.grants = self.grants(spec.grants)
        entry.replaces = words.optional_selector(spec.replaces)
        entry.changes = tuple(self.change(change, entry.name) for change in spec.changes)
        entry.slots = tuple(self.slot(name, slot) for name, slot in spec.slots.items())
        entry.holds = self.holds({spec.holds: HoldSpec()} if isinstance(spec.holds, str) else spec.holds)
        entry.starts = tuple(self.find(name) for name, count in spec.starts.items() for _ in range(count))
        entry.helps = words.optional_selector(spec.helps)
        entry.goes_with = words.optional_selector(spec.goes_with)
        entry.values = {name: words.formula(source) for name, source in spec.values.items()}
        entry.lends = words.optional_selector(spec.lends)
        entry.summons = tuple(
            Grant(self.find(name), gear and self.find(gear).id) for name, gear in map(split_argument, spec.summons)
        )
        if spec.shares:
            entry.shares = (words.selector(spec.shares.source), words.selector(spec.shares.what))

    def change(self, spec: ChangeSpec, cause: str) -> Change:
        self.vocabulary.check_stats([*spec.add, *spec.set])
        to = self.vocabulary.optional_selector(spec.to)
        return Change(to, tuple(spec.add.items()), tuple(spec.set.items()), spec.cost, frozenset(spec.tags), cause)

    def holds(self, specs: Mapping[str, HoldSpec]) -> dict[str, Hold]:
        holds = {}
        for text, spec in specs.items():
            selector = self.vocabulary.selector(text)
            values = {name: self.vocabulary.formula(source) for name, source in spec.values.items()}
            self.vocabulary.spend(len(self.own) * (2 + len(selector.clauses)))
            for entry in self.own:
                if entry.is_unit and selector.matches(entry.tags):
                    holds[entry.id] = Hold(entry, spec.cost, values)
        return holds

    def slot(self, name: str, spec: SlotSpec) -> Slot:
        if spec.like:
            require(spec.like, self.templates, "slot")
        spec = merged(self.templates.get(spec.like or name, SlotSpec()), spec)
        if not spec.source:
            raise ValueError(f"the slot '{name}' needs 'from'.{did_you_mean(name, self.templates)}")
        # Units with the same slot share one object, which keeps a game small in memory.
        identity = name + spec.model_dump_json()
        if identity not in self._slots:
            self._slots[identity] = self.new_slot(name, spec)
        return self._slots[identity]

    def new_slot(self, name: str, spec: SlotSpec) -> Slot:
        stock: dict[str, tuple[Stock, ...]] = {}
        for entry, borrowed in self.sold_by(spec):
            self.vocabulary.spend(20 + len(entry.tags))
            stock[entry.key] = (*stock.get(entry.key, ()), self.stock(entry, spec, borrowed))
        optional = self.vocabulary.optional_selector
        default = self.find(spec.default) if spec.default else None
        return Slot(
            id=name,
            name=spec.name or name.replace("-", " ").capitalize(),
            stock=stock,
            lenders=tuple(spec.borrow),
            max=ANY if spec.max == "any" else spec.max,
            per=optional(spec.per),
            free=spec.price == "free",
            required=spec.required,
            default=self.stock(default, spec, False)._replace(tags=default.tags) if default else None,
            distinct=spec.distinct,
            when=optional(spec.when),
            each=spec.each,
            later=spec.later,
            prefer=optional(spec.prefer),
            note=spec.note,
        )

    def sold_by(self, spec: SlotSpec) -> list[tuple[Entry, bool]]:
        """Entries and whether each is borrowed: the home list first, then the cheapest."""
        if isinstance(spec.source, list):
            return [(self.find(name), False) for name in spec.source]
        for lender in spec.borrow:
            require(lender, {entry.faction for entry in self.entries.values()}, "faction")
        selector = self.vocabulary.selector(spec.source)
        self.vocabulary.spend(len(self.entries) * len(spec.borrow) // 2 + len(self.own) * len(selector.clauses))
        lent = sorted((e for lender in spec.borrow for e in self.of(lender)), key=lambda e: e.cost or 0)
        both = [(entry, False) for entry in self.own] + [(entry, True) for entry in lent]
        return [(e, borrowed) for e, borrowed in both if not e.is_unit and selector.matches(e.tags)]

    def stock(self, entry: Entry, spec: SlotSpec, borrowed: bool) -> Stock:
        listed = max(entry.cost or 0, spec.least if borrowed else 0)
        price = spec.price if isinstance(spec.price, int) else {"listed": listed, "free": 0}[spec.price]
        tags = entry.tags | {CHOSEN, *spec.tags} | ({BORROWED} if borrowed else set())
        named = isinstance(spec.source, list) and not spec.each
        return Stock(entry, price, tags, None if named else entry.only)
