"""The catalogue as one roster sees it: its faction's entries, filled in from the player's cards."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import cached_property

from factions.caches import game_cache
from factions.catalogue import Catalogue, Entry, Faction, Grant, Link
from factions.formulas import parse_formula
from factions.names import NameIndex, key, loose_key, words
from factions.ranges import ANY
from factions.schema import CardsSpec
from factions.selectors import NAME, SAME, Tags, about, parse_selector
from rosters.engine.kit import equip
from rosters.engine.roster import TYPED, Card, Roster, RosterError

BRACKETED = re.compile(r"(.*?)\s*(?:\((.*)\)|\[(.*)\]|:(.*)|\s([0-9]+))")  # Upgrade (2), and as people also type it.


def overlaid(old: Card, new: Card) -> Card:
    """Two cards of one model as one. Where both give a value, the later wins."""
    given = {f.name: getattr(new, f.name) for f in fields(new)}
    given = {name: value for name, value in given.items() if value not in (None, "", ())}
    renewed = {attack.name for attack in new.attacks}
    given["attacks"] = tuple(a for a in old.attacks if a.name not in renewed) + new.attacks
    given["stats"] = tuple(dict(old.stats + new.stats).items())
    return replace(replace(old, **given), name=old.name).with_details(old.details | new.details)


@game_cache(64)
def list_index(catalogue: Catalogue, name: str | None) -> NameIndex[Entry]:
    return NameIndex(entry for entry in catalogue.entries.values() if entry.list == name)


def tags_of_attack(spec: CardsSpec, stats: dict[str, str]) -> Tags:
    """The first of the game's kinds of attack that its stats fit."""

    def fits(typed: str, wanted: list[str] | str) -> bool:
        return bool(words(typed)) if wanted == "any" else key(typed) in map(key, wanted)

    for tag, tests in spec.attacks.items():
        if all(fits(stats.get(stat, ""), wanted) for stat, wanted in tests.items()):
            return frozenset({tag})
    return frozenset()


class Shelf:
    """The entries as one roster has them: the catalogue's, filled in and added to by its cards."""

    def __init__(
        self, catalogue: Catalogue, faction: Faction, cards: tuple[Card, ...], options: tuple[str, ...]
    ) -> None:
        self.catalogue = catalogue
        self.faction = faction
        tags = equip(faction.roster, tuple(filter(None, map(self.gear, options)))).tags
        held = faction.roster.held.things
        self.open = NameIndex(entry for entry in held if entry.only is None or entry.only.matches(tags))
        blank = faction.blank_model
        new_names = {loose_key(card.name): card.name for card in reversed(cards) if not self.listed(card.name)}
        self.added = NameIndex(
            replace(blank, id=TYPED + name, name=name, key=key(name), tags=blank.tags | {NAME + key(name)})
            for name in reversed(new_names.values())
            if blank
        )
        self.cards: dict[str, Card] = {}
        for card in cards if blank else ():
            name = self.model_key(card.name)
            self.cards[name] = overlaid(self.cards[name], card) if name in self.cards else card
        self._filled: dict[Entry, Entry] = {}

    def listed(self, name: str) -> Entry | None:
        """Looks first among the units that are open to this roster, and last in other factions."""
        own = self.faction.units
        return self.open.find_short(name) or own.find(name) or self.catalogue.units.find(name) or own.find_short(name)

    def model_key(self, name: str) -> str:
        entry = self.listed(name) or self.added.find(name)
        return entry.key if entry else key(name)

    def unit(self, reference: str) -> Entry | None:
        if reference.startswith(TYPED):
            entry = self.added.find(reference.removeprefix(TYPED))
        else:
            entry = self.catalogue.entries.get(reference)
        if entry is None or not entry.is_unit:
            return None
        if entry.key not in self.cards:
            return entry
        if entry not in self._filled:
            self._filled[entry] = self.filled(entry, self.cards[entry.key])
        return self._filled[entry]

    def gear(self, reference: str) -> Entry | None:
        entry = self.catalogue.entries.get(reference)
        return entry if entry and entry.kind == "gear" else None

    def filled(self, entry: Entry, card: Card) -> Entry:
        values = dict(entry.values)
        if card.availability:
            values["availability"] = parse_formula(card.availability.copies)
            values["per"] = parse_formula(card.availability.per or ANY)
        spec = self.catalogue.game.cards
        assert spec
        grants = list(entry.grants)
        for attack in card.attacks:
            keywords = tuple(self.ability(text, spec.keywords) for text in attack.abilities)
            stats = dict.fromkeys(self.catalogue.game.weapon_stats, "") | dict(attack.stats)
            tags = tags_of_attack(spec, stats)
            grants.append(Grant(Entry("", attack.name, "", group="Attacks", tags=tags, stats=stats, keywords=keywords)))
        for text in card.abilities or ():
            ability = self.ability(text, spec.abilities)
            grants += [ability, *self.lent(ability)]
        details = {spec.details.get(name, name): text for name, text in card.details.items()}
        return replace(
            entry,
            cost=entry.cost if card.points is None else card.points,
            values=values,
            grants=tuple(grants),
            stats={**entry.stats, **dict(card.stats), **details},
            unknown_tags=entry.unknown_tags if card.abilities is None else frozenset(),
        )

    def ability(self, text: str, list_id: str | None) -> Grant:
        """An ability as typed. One that the game does not list is kept, and no rule reads it."""
        index = list_index(self.catalogue, list_id)
        if entry := index.find(text):
            return Grant(entry)
        match = BRACKETED.fullmatch(text)
        if match and (entry := index.find(match[1])):
            argument = next(filter(None, match.groups()[1:]), "").strip()
            names = [name.strip() for name in re.split("[/,]", argument) if name.strip()]
            links = (Link(about(parse_selector(f"model and {SAME}"), self.model_key(name)), name) for name in names)
            return Grant(entry, argument, tuple(links))
        return Grant(Entry("", text, "", group="Abilities"))

    def near_misses(self, card: Card) -> Iterator[tuple[str, str]]:
        """What a card says that no rule will read, with the name that it comes near."""
        spec = self.catalogue.game.cards
        abilities = list_index(self.catalogue, spec.abilities if spec else None)
        for text in card.abilities or ():
            entry, _, links = self.ability(text, spec.abilities if spec else None)
            bracketed = BRACKETED.fullmatch(text)
            if not entry.id and (near := abilities.nearest(bracketed[1] if bracketed else text)):
                yield text, near.name
            for name in (link.label for link in links if not (entry.lends or self.knows(link.label))):
                yield from ((name, near.name) for near in [self.faction.units.nearest(name)] if near)

    @cached_property
    def doubts(self) -> list[tuple[Card, str, str]]:
        return [(card, *miss) for card in self.cards.values() for miss in self.near_misses(card)]

    @cached_property
    def lookalikes(self) -> list[tuple[Entry, Entry]]:
        """Each model that a card adds, if its name comes near a listed one's."""
        return [(added, near) for added in self.added.things if (near := self.faction.units.nearest(added.name))]

    @cached_property
    def repriced(self) -> list[tuple[Card, Entry]]:
        listed = ((card, self.listed(card.name)) for card in self.cards.values())
        return [(card, e) for card, e in listed if e and e.cost is not None and card.points not in (None, e.cost)]

    def knows(self, name: str) -> bool:
        return bool(self.listed(name) or self.added.find(name))

    def lent(self, ability: Grant) -> list[Grant]:
        """What an ability's brackets give to its bearer."""
        lends = ability.entry.lends
        if lends is None:
            return []
        entries = (*self.faction.entries, *self.catalogue.entries.values())
        index = NameIndex(entry for entry in entries if lends.matches(entry.tags))
        return [Grant(entry) for link in ability.links if (entry := index.find(link.label))]


@game_cache(128)
def _shelf(catalogue: Catalogue, faction: str, cards: tuple[Card, ...], options: tuple[str, ...]) -> Shelf:
    if faction not in catalogue.factions:
        raise RosterError(f"{catalogue.name} has no faction “{faction}” on this site.")
    return Shelf(catalogue, catalogue.factions[faction], cards, options)


def shelf_for(catalogue: Catalogue, roster: Roster) -> Shelf:
    return _shelf(catalogue, roster.faction, roster.cards, tuple(sorted(roster.options)))
