"""Cards as spreadsheet rows. A further attack has a row of its own, with no name or the same."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from factions.catalogue import Catalogue
from factions.names import did_you_mean, key
from factions.schema import CardsSpec
from rosters.card_library.store import MOST_CARDS, Kept
from rosters.engine import bounds
from rosters.engine.cards import overlaid
from rosters.engine.roster import Attack, Card, RosterError
from rosters.formats.card_lines import read_availability
from rosters.formats.pasted.lexicon import game_lexicon
from rosters.formats.syntax import bare, guarded, split
from rosters.formats.tables.cells import whole
from rosters.formats.tables.reader import Column, Table

NONE = "none"
MOST_ROWS = 4 * MOST_CARDS
HEADINGS = {
    "Name": ("Model", "Card"),
    "Availability": ("AV", "Avail"),
    "Abilities": ("Special abilities",),
    "Attack": ("Weapon", "Attack name"),
}


def spec_of(catalogue: Catalogue) -> CardsSpec:
    assert catalogue.game.cards
    return catalogue.game.cards


def columns(catalogue: Catalogue) -> list[str]:
    game = catalogue.game
    own = ["Name", "Faction", "Points", "Availability", *game.stats, "Abilities", *spec_of(catalogue).details.values()]
    return [*own, "Attack", *map(game.heading, game.weapon_stats), "Weapon abilities"]


def as_list(text: str) -> tuple[str, ...]:
    return tuple(bare(part) for part in split(text, ",;"))


def as_text(names: Iterable[str]) -> str:
    return ", ".join(quoted if (quoted := guarded(name)) != NONE else f'"{name}"' for name in names)


def rows_for(catalogue: Catalogue, cards: Iterable[Kept]) -> Iterator[list[str]]:
    game, spec, order = catalogue.game, spec_of(catalogue), columns(catalogue)
    yield order
    for faction, _, card in cards:
        assert card
        whose = catalogue.factions[faction].name if faction in catalogue.factions else ""
        row = {"Name": card.name, "Faction": whose, "Points": "" if card.points is None else str(card.points)}
        # A spreadsheet would make a date of 1/2000.
        row["Availability"] = str(card.availability or "").replace("/", " per ")
        row["Abilities"] = NONE if card.abilities == () else as_text(card.abilities or ())
        row |= dict(card.stats) | {label: card.details.get(name, "") for name, label in spec.details.items()}
        for attack in card.attacks or [Attack("")]:
            row |= {"Attack": attack.name, "Weapon abilities": as_text(attack.abilities)}
            row |= {game.heading(name): value for name, value in attack.stats}
            yield [row.get(column, "") for column in order]
            row = {"Name": card.name, "Faction": whose}


def faction_in(catalogue: Catalogue, name: str) -> str:
    if not name or key(name) in ("any", "anyfaction", "all"):
        return ""
    if faction := catalogue.faction_names.find(name):
        return faction.id
    hint = did_you_mean(name, (faction.name for faction in catalogue.factions.values()))
    raise RosterError(f"there is no faction “{name[:40]}”.{hint}")


def card_in_row(catalogue: Catalogue, name: str, row: Mapping[str, str]) -> Card:
    game, spec = catalogue.game, spec_of(catalogue)
    stats = tuple((stat, row[game.heading(stat)]) for stat in game.weapon_stats if row[game.heading(stat)])
    if not row["Attack"] and (stats or row["Weapon abilities"]):
        raise RosterError("its attack needs a name.")
    availability = row["Availability"].replace(" per ", "/")
    card = Card(
        name=name,
        points=whole(row["Points"], "Points"),
        availability=read_availability(availability, spec.per) if availability else None,
        abilities=() if row["Abilities"].casefold() == NONE else as_list(row["Abilities"]) or None,
        stats=tuple((stat, row[stat]) for stat in game.stats if row[stat]),
        attacks=(Attack(row["Attack"], stats, as_list(row["Weapon abilities"])),) if row["Attack"] else (),
    )
    return card.with_details({detail: row[label] for detail, label in spec.details.items()})


def table_columns(catalogue: Catalogue) -> list[Column]:
    game = catalogue.game
    values: dict[str, tuple[str, ...]] = {
        game.heading(stat): (stat, meaning) for stat, meaning in (game.stats | game.weapon_stats).items()
    }
    values |= {"Points": ("Cost", *sorted(game.currency_words)), "Availability": ()}
    headings = {name: (*HEADINGS.get(name, ()), *values.get(name, ())) for name in columns(catalogue)}
    return [Column(name, others, is_key=name == "Name", is_value=name in values) for name, others in headings.items()]


def read_cards(catalogue: Catalogue, table: Table, usual_faction: str = "") -> list[tuple[str, Card]]:
    """Each with its faction's id."""
    cards: list[tuple[str, Card]] = []
    for number, row in table.rows(MOST_ROWS):
        row["Name"] = game_lexicon(catalogue).unit_called(row["Name"][:1000])
        try:
            if not (row["Name"] or cards):
                raise RosterError("it needs a name.")
            faction = faction_in(catalogue, row["Faction"]) if row["Faction"] else usual_faction
            last = cards[-1] if cards else None
            if last and key(row["Name"]) in ("", key(last[1].name)) and (not row["Faction"] or faction == last[0]):
                more = card_in_row(catalogue, last[1].name, row)
                if not row["Name"] and more != Card(last[1].name, attacks=more.attacks):
                    raise RosterError("it needs a name, as it holds more than an attack.")
                cards[-1] = last[0], replace(overlaid(last[1], more), attacks=last[1].attacks + more.attacks)
            else:
                cards.append((faction, card_in_row(catalogue, row["Name"], row)))
            bounds.check_card(cards[-1][1])
        except RosterError as error:
            raise table.refusal(f"Row {number}: {error}") from None
    if not cards:
        raise RosterError("There are no rows of cards in this.")
    bounds.check_count(len(cards), MOST_CARDS, "At most {most} cards can be read at once.")
    return cards
