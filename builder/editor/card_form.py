"""The quick form in which a player copies a stat card."""

from typing import Any

from django import forms

from factions.catalogue import Entry
from rosters.engine import bounds
from rosters.engine.cards import Shelf, list_index
from rosters.engine.roster import OWN_FIELDS, Attack, Card, RosterError
from rosters.formats.card_lines import read_availability
from rosters.formats.syntax import bare, guarded, split

SPARE_ATTACKS = 3


def text_field(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=bounds.NAME, **options)


def detail_field(name: str) -> str:
    """A form that waits in a phone's queue may be release 1's, whose details went by their bare names."""
    return name if name in OWN_FIELDS else f"detail-{name}"


def as_list(text: str) -> tuple[str, ...]:
    return tuple(bare(part) for part in split(text, ","))


class CardForm(forms.Form):
    name = forms.CharField(label="Model name", max_length=bounds.NAME)
    points = forms.IntegerField(required=False, min_value=0, max_value=bounds.POINTS)
    availability = text_field("Availability")
    other_abilities = forms.CharField(label="Other abilities, with commas between", required=False, max_length=2000)
    no_abilities = forms.BooleanField(label="The card lists no abilities", required=False)

    def __init__(self, shelf: Shelf, card: Card, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.game = game = shelf.catalogue.game
        assert game.cards
        self.spec = game.cards
        self.fields["availability"].widget.attrs["placeholder"] = f"2/{self.spec.per} or C"
        for name, label in self.spec.details.items():
            self.fields[detail_field(name)] = text_field(label)
        self.listed: list[Entry] = sorted(
            list_index(shelf.catalogue, game.cards.abilities).things, key=lambda e: e.name
        )
        self.keywords = [entry.name for entry in list_index(shelf.catalogue, game.cards.keywords).things]
        self.attack_rows = min(len(card.attacks) + SPARE_ATTACKS, bounds.CARD_PARTS)
        for stat in game.stats:
            self.fields[f"stat-{stat}"] = text_field(stat)
        for entry in self.listed:
            self.fields[f"has-{entry.id}"] = forms.BooleanField(label=entry.name, required=False)
            self.fields[f"x-{entry.id}"] = text_field(f"{entry.name}: what is in its brackets")
        for row in range(self.attack_rows):
            self.fields[f"attack{row}-name"] = text_field("Attack name")
            for stat in game.weapon_stats:
                self.fields[f"attack{row}-{stat}"] = text_field(game.heading(stat))
            abilities = forms.TextInput({"list": "weapon-abilities"})
            self.fields[f"attack{row}-abilities"] = forms.CharField(
                label="Weapon abilities, with commas between", required=False, max_length=2000, widget=abilities
            )
        self.initial = self.values_of(shelf, card)

    def values_of(self, shelf: Shelf, card: Card) -> dict[str, Any]:
        values: dict[str, Any] = {"name": card.name, "points": card.points}
        values |= {detail_field(name): text for name, text in card.details.items()}
        values |= {"availability": str(card.availability or ""), "no_abilities": card.abilities == ()}
        values |= {f"stat-{name}": value for name, value in card.stats}
        others = []
        for text in card.abilities or ():
            entry, argument, _ = shelf.ability(text, self.spec.abilities)
            if entry.id and f"has-{entry.id}" not in values and (entry.brackets or not argument):
                values |= {f"has-{entry.id}": True, f"x-{entry.id}": argument}
            else:
                others.append(guarded(text))
        for row, attack in enumerate(card.attacks):
            values |= {f"attack{row}-{name}": value for name, value in (("name", attack.name), *attack.stats)}
            values[f"attack{row}-abilities"] = ", ".join(map(guarded, attack.abilities))
        return values | {"other_abilities": ", ".join(others)}

    def stat_fields(self) -> list[forms.BoundField]:
        return [self[f"stat-{stat}"] for stat in self.game.stats]

    def detail_fields(self) -> list[forms.BoundField]:
        return [self[detail_field(name)] for name in self.spec.details]

    def ability_fields(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        """Those that are ticked come first."""
        pairs = [(self[f"has-{e.id}"], self[f"x-{e.id}"] if e.brackets else None) for e in self.listed]
        return sorted(pairs, key=lambda pair: not pair[0].value())

    def attack_fields(self) -> list[list[forms.BoundField]]:
        names = ["name", *self.game.weapon_stats, "abilities"]
        return [[self[f"attack{row}-{name}"] for name in names] for row in range(self.attack_rows)]

    def clean(self) -> None:
        if not self.errors:
            try:
                self.card = self.as_card(self.cleaned_data)
                bounds.check_card(self.card)
            except RosterError as error:
                raise forms.ValidationError(str(error)[:1].upper() + str(error)[1:]) from None

    def mistakes(self) -> str:
        named = [f"{field.label}: {error}" for field in self for error in field.errors]
        return " ".join([*named, *map(str, self.non_field_errors())])

    def as_card(self, data: dict[str, Any]) -> Card:
        ticked = [(e.name, data[f"x-{e.id}"]) for e in self.listed if data[f"has-{e.id}"] or data[f"x-{e.id}"]]
        abilities = (*(f"{name} ({x})" if x else name for name, x in ticked), *as_list(data["other_abilities"]))
        attacks = []
        for row in (f"attack{row}" for row in range(self.attack_rows)):
            stats = tuple((stat, data[f"{row}-{stat}"]) for stat in self.game.weapon_stats if data[f"{row}-{stat}"])
            if data[f"{row}-name"]:
                attacks.append(Attack(data[f"{row}-name"], stats, as_list(data[f"{row}-abilities"])))
            elif stats or data[f"{row}-abilities"]:
                raise RosterError("Each attack needs a name.")
        return Card(
            name=data["name"],
            points=data["points"],
            availability=read_availability(data["availability"], self.spec.per) if data["availability"] else None,
            abilities=abilities if abilities or data["no_abilities"] else None,
            stats=tuple((stat, data[f"stat-{stat}"]) for stat in self.game.stats if data[f"stat-{stat}"]),
            attacks=tuple(attacks),
        ).with_details({name: data[detail_field(name)] for name in self.spec.details})
