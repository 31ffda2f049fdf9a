"""A small game of a player's own, made from a few facts and two grids."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from factions.catalogue import Catalogue, Entry
from factions.names import did_you_mean, key
from factions.rulesets.loading import slug
from rosters.engine.roster import RosterError
from rosters.formats.syntax import split
from rosters.formats.tables.cells import whole
from rosters.formats.tables.reader import Column
from rosters.owners.saves import changed_fields
from rosters.rulesets.amending import Draft, text_for
from rosters.rulesets.entry_changes import home_of, local_id, place_of, values_of
from rosters.rulesets.own_rules import GEAR, UNITS, WEAPONS, homes, listed, settle

COLOURS = ("#1d4ed8", "#b91c1c", "#15803d", "#7e22ce", "#b45309", "#0f766e", "#be185d", "#44403c")
FIXED = ("Name", "Faction", "Cost", "Most", "Has", "Rules")
HEADINGS = {
    "Name": ("Unit", "Model", "Item", "Weapon"),
    "Faction": ("Army",),
    "Cost": ("Price",),
    "Most": ("Max", "Cap"),
    "Has": ("Gear", "Equipment", "Weapons"),
    "Rules": ("Text", "Notes", "Special", "Special rules"),
}
MOST_ROWS = 150

Row = Mapping[str, str]


class Facts(NamedTuple):
    name: str
    currency: str
    size: int
    factions: list[str]
    stats: list[str]
    health: str
    weapon_stats: list[str]


def starting_text(facts: Facts) -> str:
    message = f"The force costs {{n}} {facts.currency.replace('{', '').replace('}', '')}. The limit is {{max}}."
    return text_for(
        {
            "name": facts.name,
            "currency": facts.currency,
            "size": facts.size,
            "stats": {stat: stat for stat in facts.stats},
            "weapon_stats": {stat: stat for stat in facts.weapon_stats},
            "lists": {
                UNITS: {"name": "Units", "kind": "model", "slots": {WEAPONS: {}, GEAR: {}}},
                WEAPONS: {"name": "Weapons", "repeats": True},
                GEAR: {"name": "Gear"},
            },
            "slots": {WEAPONS: {"from": WEAPONS, "max": 2}, GEAR: {"name": "Gear", "from": GEAR, "max": "any"}},
            "roster": {"holds": UNITS},
            "values": {"health": f"stat({facts.health})" if facts.health else 1, "orders": 1},
            "limits": {"points-limit": {"measure": "total", "max": "limit", "message": message}},
            "factions": {
                slug(name): {"name": name, "colour": COLOURS[at % len(COLOURS)]}
                for at, name in enumerate(facts.factions)
            },
        }
    )


def has_grids(catalogue: Catalogue) -> bool:
    is_whole = catalogue.ruleset is not None and catalogue.ruleset.is_whole_game
    return is_whole and {UNITS, WEAPONS, GEAR} <= catalogue.game.lists.keys()


def columns(catalogue: Catalogue, of_units: bool) -> list[str]:
    stats = [stat for stat in (catalogue.game.stats if of_units else catalogue.game.weapon_stats) if stat not in FIXED]
    return ["Name", "Faction", "Cost", *stats, *(("Most", "Has") if of_units else ()), "Rules"]


def table_columns(catalogue: Catalogue, of_units: bool) -> list[Column]:
    headings = HEADINGS | {"Cost": (*HEADINGS["Cost"], *sorted(catalogue.game.currency_words))}
    return [
        Column(name, headings.get(name, ()), is_key=name == "Name", is_value=name not in FIXED)
        for name in columns(catalogue, of_units)
    ]


def in_grid(catalogue: Catalogue, of_units: bool) -> list[Entry]:
    return [entry for entry in catalogue.entries.values() if entry.list in ((UNITS,) if of_units else (WEAPONS, GEAR))]


def row_of(catalogue: Catalogue, entry: Entry, caps: Mapping[str, int | None]) -> dict[str, str]:
    return dict(entry.stats) | {
        "id": entry.id,
        "Name": entry.name,
        "Faction": catalogue.factions[entry.faction].name if entry.faction else "",
        "Cost": str(entry.cost or 0),
        "Most": "" if caps.get(entry.id) is None else str(caps[entry.id]),
        "Has": ", ".join(grant.entry.name for grant in entry.grants),
        "Rules": entry.text,
    }


class Filler:
    """Writes rows into the text. A row that has an entry's id changes that entry, and any other adds one."""

    def __init__(self, draft: Draft, catalogue: Catalogue) -> None:
        self.draft, self.catalogue = draft, catalogue
        self.factions = {key(faction.name): faction.id for faction in catalogue.factions.values()}
        self.entries = {(entry.faction, entry.key): entry for entry in catalogue.entries.values()}
        self.words = set(catalogue.labels) - {local_id(entry) for entry in catalogue.entries.values()}

    def faction(self, name: str) -> str:
        if name and key(name) not in self.factions:
            names = [faction.name for faction in self.catalogue.factions.values()]
            found = self.catalogue.faction_names.find(name)
            if found is None:
                raise RosterError(f"there is no faction “{name}”.{did_you_mean(name, names)} Leave it empty for all.")
            return found.id
        return self.factions[key(name)] if name else ""

    def new_id(self, faction: str, name: str, old: Entry | None) -> str:
        """One that goes to another faction keeps the last part of its id, by which rosters follow it."""
        others = (entry for entry in self.entries.values() if not (old and entry.id == old.id))
        taken = self.words | {local_id(e) for e in others if not (faction and e.faction) or e.faction == faction}
        stem = local_id(old) if old else slug(name)
        local = next(one for n in range(1, 9999) if (one := stem if n == 1 else f"{stem}-{n}") not in taken)
        return f"{faction}/{local}" if faction else local

    def granted(self, faction: str, name: str) -> str:
        gear = {e.key: e for e in self.entries.values() if not e.is_unit and e.faction in ("", faction)}
        renamed = (e for e in gear.values() if e.id in self.catalogue.entries)
        gear = {self.catalogue.entries[e.id].key: e for e in renamed} | gear
        if key(name) not in gear:
            raise RosterError(f"its gear has no “{name}”.{did_you_mean(name, (e.name for e in gear.values()))}")
        return local_id(gear[key(name)])

    def remove(self, entry: Entry) -> None:
        self.draft.drop(place_of(entry))
        for kind in ("caps", "banned"):
            self.draft.drop((*home_of(entry), kind, local_id(entry)))
        self.entries.pop((entry.faction, entry.key), None)

    def write(self, row: Row, of_units: bool) -> None:
        old = self.catalogue.entries.get(row.get("id", ""))
        if not row["Name"]:
            if any(value for name, value in row.items() if name != "id") and not old:
                raise RosterError("it needs a name.")
            if old:
                self.remove(old)
            return
        faction = self.faction(row["Faction"])
        same = self.entries.get((faction, key(row["Name"])))
        if same and not (old and same.id == old.id):
            raise RosterError(f"there is another {same.name}. Give each a name of its own.")
        stats = {name: row[name] for name in columns(self.catalogue, of_units) if name not in FIXED and row.get(name)}
        list_id = UNITS if of_units else WEAPONS if stats else GEAR
        entry_id = old.id if old and old.faction == faction else self.new_id(faction, row["Name"], old)
        entry = Entry(entry_id, row["Name"], key(row["Name"]), "model" if of_units else "gear", faction, list_id)
        values: dict[str, Any] = {"name": row["Name"], "cost": whole(row["Cost"], "Cost") or 0, "stats": stats}
        values["text"] = row["Rules"]
        if of_units:
            values["grants"] = [self.granted(faction, name) for name in split(row["Has"], ",;")]
        if old and place_of(old) != place_of(entry):
            values = dict(self.draft.get(place_of(old)) or {}) | values
            self.remove(old)
        elif old:
            self.entries.pop((old.faction, old.key), None)
        self.entries[faction, entry.key] = entry
        for name, value in values.items():
            if value or value == 0:
                self.draft.set((*place_of(entry), name), value)
            else:
                self.draft.drop((*place_of(entry), name))
        cap, most = (*home_of(entry), "caps", local_id(entry)), whole(row.get("Most", ""), "Most")
        if most is not None:
            self.draft.set(cap, most)
        elif of_units:
            self.draft.drop(cap)


def fill(draft: Draft, catalogue: Catalogue, units: list[tuple[str, Row]], gear: list[tuple[str, Row]]) -> None:
    """Each row comes with what to call it in a refusal."""
    filler = Filler(draft, catalogue)
    for rows, of_units in ((gear, False), (units, True)):
        for where, row in rows:
            try:
                filler.write(row, of_units)
            except RosterError as error:
                raise RosterError(f"{where}: {error}") from None
    settle(draft)


def add_faction(draft: Draft, name: str) -> None:
    ids = (slug(name) if n == 1 else f"{slug(name)}-{n}" for n in range(1, 9999))
    faction_id = next(one for one in ids if not draft.get(("factions", one)))
    colour = COLOURS[len(draft.get(("factions",))) % len(COLOURS)]
    draft.set(("factions", faction_id), {"name": name, "colour": colour})
    settle(draft)


def rename_stat(draft: Draft, kind: str, old: str, new: str) -> None:
    """With no new name it is removed. It keeps its place among the columns."""
    lists = (UNITS,) if kind == "stats" else (WEAPONS, GEAR)
    holders = [
        (*home, "entries", list_id, name, "stats")
        for home in homes(draft)
        for list_id in lists
        for name in listed(draft, home, list_id)
    ]
    for place in [(kind,), *holders]:
        if old in (stats := draft.get(place) or {}):
            kept = {new if name == old else name: value for name, value in stats.items() if new or name != old}
            draft.set(place, kept | {new: new} if new and place == (kind,) else kept)
    if draft.get(("values", "health")) == f"stat({old})":
        draft.set(("values", "health"), f"stat({new})" if new else 1)


def rows_of(catalogue: Catalogue, of_units: bool) -> list[dict[str, str]]:
    entries = in_grid(catalogue, of_units)
    caps = {entry.id: values.cap for entry, values in zip(entries, values_of(catalogue, entries), strict=True)}
    return [row_of(catalogue, entry, caps) for entry in entries]


def changed_rows(
    was: Sequence[Row], now: Sequence[Row], sent: list[tuple[str, Row]], told: str
) -> list[tuple[str, Row]]:
    """Of a grid that showed `was`: the new rows, and those with a changed cell, laid over what is stored by now."""
    shown, stored = ({row["id"]: row for row in rows} for rows in (was, now))
    known = {row["id"]: row for _, row in sent if row["id"] in shown}

    def cells(rows: Mapping[str, Row]) -> dict[str, str]:
        """A row with no name is removed, and all its cells with it."""
        present = {row_id: rows[row_id] for row_id in known if row_id in rows and rows[row_id]["Name"]}
        return {
            f"{row_id} {column}": " ".join(row.get(column, "").split())
            for row_id, row in present.items()
            for column in known[row_id]
            if column != "id"
        }

    def label(cell: str) -> str:
        row_id, _, column = cell.partition(" ")
        return f"{column} of {shown[row_id]['Name']}"

    changed = set(changed_fields(cells(shown), cells(stored), cells(known), told, label))
    found: list[tuple[str, Row]] = []
    for where, row in sent:
        own = {column: text for column, text in row.items() if f"{row['id']} {column}" in changed}
        if row["id"] not in shown:
            found.append((where, {**row, "id": ""}))
        elif own:
            found.append((where, {**row, **stored.get(row["id"], {}), **own, "id": row["id"]}))
    return found


def pasted_rows(catalogue: Catalogue, of_units: bool, pasted: list[tuple[str, Row]]) -> list[tuple[str, Row]]:
    """A row with a known name changes that entry, and only in the cells that it fills."""
    stored, filler, written = rows_of(catalogue, of_units), Filler(Draft(), catalogue), set[str]()
    found: list[tuple[str, Row]] = []
    for where, row in pasted:
        try:
            faction = filler.faction(row["Faction"])
        except RosterError as error:
            raise RosterError(f"{where}: {error}") from None
        namesakes = [one for one in stored if key(one["Name"]) == key(row["Name"])]
        same = [one for one in namesakes if filler.faction(one["Faction"]) == faction] or ([] if faction else namesakes)
        if len(same) > 1:
            raise RosterError(f"{where}: several factions have a {row['Name']}. Give its faction.")
        if same and same[0]["id"] in written:
            raise RosterError(f"{where}: there is another {row['Name']}. Give each a name of its own.")
        written |= {one["id"] for one in same}
        found.append((where, {**row, **next(iter(same), {}), **{name: text for name, text in row.items() if text}}))
    return found
