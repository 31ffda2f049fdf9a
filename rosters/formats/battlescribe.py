"""Turns a BattleScribe or New Recruit roster into a text list. Only its names are read, not its ids or prices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from factions.catalogue import Catalogue, Entry, Faction
from factions.library import Library
from factions.names import BRACKET, NameIndex, counted, key, likeness, listing
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.other_files import GAME_DATA, ROSTER_BYTES
from rosters.formats.pasted.lexicon import faction_lexicon, game_lexicon
from rosters.formats.pasted.tokens import having
from rosters.formats.syntax import guarded, quote

DEPTH = 12
MISSPELT = 74  # Percent alike. A catalogue's names are meant to be the book's, so the nearest is taken.


@dataclass
class Node:
    """A roster, force or selection, from either form of the file."""

    facts: dict[str, str]
    parts: dict[str, list["Node"]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        return " ".join(bounds.UNPRINTABLE.sub("", self.facts.get(name, "")).split())[: bounds.NAME]

    def number(self, name: str, otherwise: int) -> int:
        match = re.fullmatch(r"(-?[0-9]{1,9})(\.[0-9]*)?", self[name])
        return int(match[1]) if match else otherwise

    def under(self, name: str) -> list["Node"]:
        return self.parts.get(name, [])


class Converted(NamedTuple):
    text: str
    corrections: list[tuple[int, tuple[str, str]]]  # By line: the file's name, and ours.


PARTS = ("forces", "selections", "costs", "costLimits")


def is_xml(text: str) -> bool:
    """A comment may stand before the first tag."""
    opening = r"(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)?<(\?xml|roster\b|catalogue\b|gameSystem\b|!DOCTYPE (?!html))"
    return re.match(opening, text[:2000], re.S) is not None


def refuse_game_data(opening: str) -> None:
    """Told by its first tag, as such a file is often larger than a roster may be."""
    if is_xml(opening) and re.match(r"[^<]*(<[?!][^>]*>\s*)*<(catalogue|gameSystem)\b", opening):
        raise RosterError(GAME_DATA)


def local(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def xml_node(element: Element, depth: int) -> Node:
    bounds.check_depth(depth, DEPTH)
    parts = {local(part): [xml_node(inner, depth + 1) for inner in part] for part in element if local(part) in PARTS}
    return Node(dict(element.attrib), parts)


def json_node(data: Any, depth: int) -> Node:
    bounds.check_depth(depth, DEPTH)
    if not isinstance(data, dict):
        raise RosterError("This New Recruit file is damaged.")
    parts = {
        name: [json_node(inner, depth + 1) for inner in data[name]]
        for name in PARTS
        if isinstance(data.get(name), list)
    }
    return Node({name: str(value) for name, value in data.items() if isinstance(value, str | int | float)}, parts)


def from_xml(library: Library, source: bytes | str) -> Converted:
    refuse_game_data(source[:2000].decode("latin-1") if isinstance(source, bytes) else source[:2000])
    bounds.check_count(len(source), ROSTER_BYTES, "A BattleScribe file can have at most {most} bytes.")
    try:
        root = ElementTree.fromstring(source.strip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException, ValueError, LookupError) as error:
        raise RosterError(
            f"This looks like a BattleScribe file, but its XML cannot be read: {str(error)[:100]}."
        ) from None
    if local(root) != "roster":
        raise RosterError("This is XML, but not a BattleScribe or New Recruit roster. Send the .ros or .rosz file.")
    return convert(library, xml_node(root, 0))


def from_json(library: Library, data: Any) -> Converted:
    return convert(library, json_node(data.get("roster", data) if isinstance(data, dict) else data, 0))


def game_of(library: Library, roster: Node) -> Catalogue:
    system = roster["gameSystemName"]
    named = [
        (len(token.text), game)
        for game in library.games
        for token in having(game_lexicon(game).names_in(system), "GAME")
    ]
    if named:
        return max(named, key=lambda pair: pair[0])[1]
    ours = listing(game.name for game in library.games)
    raise RosterError(f"This roster is for “{system}”, which this site does not have. It takes lists for {ours}.")


def forces_in(node: Node) -> Iterator[Node]:
    for force in node.under("forces"):
        yield force
        yield from forces_in(force)


def faction_of(catalogue: Catalogue, forces: list[Node]) -> Faction:
    names = [force["catalogueName"] for force in forces[:1]] + [force["name"] for force in forces[:1]]
    names += [token.text for name in names for token in having(game_lexicon(catalogue).names_in(name), "FACTION")]
    index = catalogue.faction_names
    faction = next(filter(None, [*map(index.find, names), *map(index.nearest, names[:1])]), None)
    if faction is None:
        raise RosterError(f"This roster’s catalogue, “{''.join(names[:1])}”, is no faction of {catalogue.name}.")
    return faction


class Writer:
    def __init__(self, catalogue: Catalogue, faction: Faction) -> None:
        self.catalogue, self.faction = catalogue, faction
        self.lines: list[str] = []
        self.slips: list[tuple[int, tuple[str, str]]] = []
        self.selections = 0

    def match(self, name: str, *indexes: NameIndex[Entry]) -> Entry | None:
        for spelling in (name, BRACKET.sub("", name), re.sub(" (w/|with ).*", "", name)):
            if found := next(filter(None, (index.find_short(spelling) for index in indexes)), None):
                return found
        return None

    def mend(self, name: str, index: NameIndex[Entry]) -> str:
        near = index.nearest(name)
        # Skills differ only in their number, which is no misspelling.
        if near and likeness(index, name) >= MISSPELT and re.findall("[0-9]+", name) == re.findall("[0-9]+", near.name):
            self.slips.append((len(self.lines), (name, near.name)))
            return near.name
        return name

    def is_wrapper(self, node: Node) -> bool:
        """A group such as "Weapons" only holds what was chosen."""
        tokens = faction_lexicon(self.catalogue, self.faction).scan(node["name"], with_slips=False)
        is_label = bool(tokens) and all(token.fits("HEADING|FILLER|JOIN") for token in tokens)
        is_free = not any(cost.number("value", 0) for cost in node.under("costs"))
        return is_label or (bool(node.under("selections")) and is_free and node["type"] != "model")

    def is_unit(self, node: Node) -> bool:
        if self.match(node["name"], self.faction.fielded_names):
            return node["type"] != "upgrade" or not self.match(node["name"], self.faction.gear)
        near = likeness(self.faction.fielded_names, node["name"]) > likeness(self.faction.gear, node["name"])
        return (
            node["type"] == "model"
            or (node["type"] == "unit" and (near or not self.is_wrapper(node)))
            or (near and bool(node.under("selections")))
        )

    def contents(self, node: Node, unit: Entry, gear: list[tuple[int, str]], units: list[Node]) -> None:
        for inner in node.under("selections"):
            self.selections += 1
            bounds.check_count(
                self.selections, bounds.ALL_CHOICES, "A BattleScribe file can have at most {most} selections."
            )
            if self.is_unit(inner):
                units.append(inner)
                continue
            known = self.match(inner["name"], unit.on_sale, unit.always_has, self.faction.gear)
            if known or not self.is_wrapper(inner):
                gear.append(
                    (inner.number("number", 1), known.name if known else self.mend(inner["name"], unit.on_sale))
                )
            self.contents(inner, unit, gear, units)

    def unit(self, node: Node, depth: int, copies_above: int) -> None:
        """A selection's number counts all the copies in its holder's copies."""
        number = node.number("number", 1)
        known = self.match(node["name"], self.faction.fielded_names, self.catalogue.units)
        name = known.name if known else self.mend(node["name"], self.faction.fielded_names)
        entry = known or self.faction.fielded_names.find(name) or Entry("", name, key(name), "model")
        gear: list[tuple[int, str]] = []
        units: list[Node] = []
        self.contents(node, entry, gear, units)
        if entry.kind == "model" and units and not gear:  # A unit that only holds its models.
            for inner in units:
                inner.facts.setdefault("customName", node["customName"] if len(units) == 1 else "")
                self.unit(inner, depth, copies_above)
            return
        if number <= 0 or not name:
            return
        nickname = f" {quote(node['customName'])}" if node["customName"] else ""
        for hand, copies in hands(gear, number, copies_above):
            choices = ", ".join(counted(count, guarded(item)) for count, item in hand)
            self.lines.append(
                "  " * depth + counted(copies, guarded(name)) + nickname + (f": {choices}" if choices else "")
            )
            for inner in units:
                self.unit(inner, depth + (entry.kind != "model"), number)


def hands(gear: list[tuple[int, str]], number: int, copies_above: int) -> Iterator[tuple[list[tuple[int, str]], int]]:
    """Each way to be armed, with how many are. What does not go round evenly is dealt out in turn."""
    copies = each(number, copies_above)
    bounds.check_size(copies)
    dealt: list[list[tuple[int, str]]] = [[] for _ in range(copies)]
    turn = 0
    for count, name in (one for one in gear[: bounds.CHOICES + 1] if one[0] > 0 and one[1]):
        share, left = divmod(each(count, number // copies), copies)
        for at, hand in enumerate(dealt):
            if held := share + ((at - turn) % copies < left):
                hand.append((held, name))
        turn += left
    return ((hand, len(list(alike))) for hand, alike in groupby(dealt))


def each(count: int, copies: int) -> int:
    return count // copies if copies > 0 and count % copies == 0 else count


def convert(library: Library, roster: Node) -> Converted:
    catalogue = game_of(library, roster)
    forces = list(forces_in(roster))
    faction = faction_of(catalogue, forces)
    writer = Writer(catalogue, faction)
    options: list[tuple[int, str]] = []
    tops: list[list[Node]] = [[] for _ in forces]
    for force, units in zip(forces, tops, strict=True):
        writer.contents(force, faction.roster, options, units)
    limits = [limit for node in roster.under("costLimits") if (limit := node.number("value", 0)) > 0]
    writer.lines = [f"Game: {catalogue.name}", f"Faction: {faction.name}", *(f"Limit: {limit}" for limit in limits[:1])]
    writer.lines += [f"Name: {roster['name']}"] if roster["name"] else []
    writer.lines += [f"Options: {', '.join(guarded(name) for _, name in options if name)}"] if options else []
    for force, units in zip(forces, tops, strict=True):
        group = writer.match(force["name"], faction.roster.held)
        writer.lines += [group.name] if group and group.kind == "group" else []
        for node in units:
            writer.unit(node, int(bool(group and group.kind == "group")), 1)
    totals = [cost.number("value", 0) for cost in roster.under("costs")]
    writer.lines += [f"Total: {max(totals)}"] if any(totals) else []
    return Converted("\n".join(writer.lines), [(min(at + 1, len(writer.lines)), slip) for at, slip in writer.slips])
