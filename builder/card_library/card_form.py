"""The quick form in which a player copies a stat card."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from builder.card_library.photos import SIDES
from factions.catalogue import Entry
from factions.reference import binding
from rosters.card_library.comparing import merged
from rosters.card_library.rows import as_list, as_text
from rosters.engine import bounds
from rosters.engine.cards import Shelf, list_index
from rosters.engine.roster import OWN_FIELDS, Attack, Card, RosterError
from rosters.formats.card_lines import read_availability, read_card, write_card
from rosters.formats.syntax import guarded
from rosters.owners.saves import Clash

SPARE_ATTACKS = 4


def text_field(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=bounds.NAME, **options)


def detail_field(name: str) -> str:
    """A form that waits in a phone's queue may be release 1's, whose details went by their bare names."""
    return name if name in OWN_FIELDS else f"detail-{name}"


def list_field(label: str, names: str) -> forms.CharField:
    """`names` is the id of the list that completes it."""
    widget = forms.TextInput({"data-completes": names, "autocomplete": "off"})
    return forms.CharField(label=label, required=False, max_length=5000, widget=widget)


def cell(label: str) -> forms.CharField:
    return text_field(label, widget=forms.TextInput({"data-figure": "", "autocomplete": "off"}))


def as_printed(typed: tuple[str, ...], known: Iterable[Entry]) -> tuple[str, ...]:
    """With the book's capitals."""
    names = {entry.name.casefold(): entry.name for entry in known}
    return tuple(names.get(text.casefold(), text) for text in typed)


def with_typed_abilities(sent: QueryDict, listed: list[Entry]) -> QueryDict:
    """A form that waits in a phone's queue may be from a release that had a box for each ability."""
    if "abilities" in sent:
        return sent
    ticked = [(e.name, sent.get(f"x-{e.id}")) for e in listed if sent.get(f"has-{e.id}") or sent.get(f"x-{e.id}")]
    names = [guarded(f"{name} ({x})" if x else name) for name, x in ticked]
    typed = sent.copy()
    typed["abilities"] = ", ".join([*names, sent.get("other_abilities", "")])
    return typed


class CardForm(forms.Form):
    told = ""  # The token of a clash that the form shows.

    name = forms.CharField(label="Model name", max_length=bounds.NAME)
    points = forms.IntegerField(required=False, min_value=0, max_value=bounds.POINTS, widget=cell("").widget)
    availability = cell("Availability")
    abilities = list_field("Abilities, with commas between", "abilities")
    no_abilities = forms.BooleanField(label="The card has none of those", required=False)

    def __init__(self, shelf: Shelf, card: Card, data: QueryDict | None = None) -> None:
        self.game = game = shelf.catalogue.game
        assert game.cards
        self.shelf, self.spec, self.shown = shelf, game.cards, card
        self.listed = sorted(list_index(shelf.catalogue, game.cards.abilities).things, key=lambda entry: entry.name)
        super().__init__(None if data is None else with_typed_abilities(data, self.listed), label_suffix="")
        self.fields["name"].widget.attrs |= {"list": "models", "autocomplete": "off"}
        self.fields["availability"].widget.attrs["placeholder"] = f"2/{self.spec.per} or C"
        for name, label in self.spec.details.items():
            self.fields[detail_field(name)] = text_field(label)
        for side, label in SIDES.items():  # A tick that holds the photo's id. To untick it removes the photo.
            self.fields[f"photo-{side}"] = forms.RegexField("^[0-9a-f]{24}$", label=label, required=False)
        self.binding = binding(shelf.faction, self.listed)
        self.keywords = list_index(shelf.catalogue, game.cards.keywords).things
        sent_rows = sum(f"attack{row}-name" in self.data for row in range(bounds.CARD_PARTS))
        self.attack_rows = min(max(len(card.attacks) + SPARE_ATTACKS, sent_rows), bounds.CARD_PARTS)
        for stat in game.stats:
            self.fields[f"stat-{stat}"] = cell(stat)
        for row in range(self.attack_rows):
            self.fields[f"attack{row}-name"] = text_field(f"Attack {row + 1}: its name")
            for stat in game.weapon_stats:
                self.fields[f"attack{row}-{stat}"] = cell(game.heading(stat))
            self.fields[f"attack{row}-abilities"] = list_field("Weapon abilities", "weapon-abilities")
        self.initial = self.values_of(card)

    def values_of(self, card: Card) -> dict[str, Any]:
        values: dict[str, Any] = {"name": card.name, "points": card.points, "abilities": as_text(card.abilities or ())}
        values |= {detail_field(name): text for name, text in card.details.items()}
        values |= {"availability": str(card.availability or ""), "no_abilities": card.abilities == ()}
        values |= {f"stat-{name}": value for name, value in card.stats}
        values |= {f"photo-{side}": photo for side, photo in zip(SIDES, card.photos, strict=False)}
        for row, attack in enumerate(card.attacks):
            values |= {f"attack{row}-{name}": value for name, value in (("name", attack.name), *attack.stats)}
            values[f"attack{row}-abilities"] = as_text(attack.abilities)
        return values

    @property
    def was_line(self) -> str:
        """The card as the form first showed it."""
        return str(self.data.get("was") or write_card(self.game, self.shown))

    @property
    def was_photos(self) -> str:
        return str(self.data.get("was_photos", " ".join(self.shown.photos)))

    @property
    def was(self) -> Card:
        """A form from before cards had photos shows none, and so changes none."""
        return replace(read_card(self.game, self.data["was"]), photos=tuple(self.data.get("was_photos", "").split()))

    def over(self, now: Card | None) -> Card:
        """The card to save, where another may be there. A form that does not say what it showed replaces it."""
        if now is None or not self.data.get("was"):
            return replace(self.card, photos=self.card.photos or (now.photos if now else ()))
        return merged(self.game, self.was, now, self.card, self.data.get("told", ""))

    def over_force(self, now: Card | None) -> Card:
        """A force's card has no photos, so those are no change to it."""
        return self.over(now and replace(now, photos=self.card.photos)).without_photos()

    def over_library(self, kept: Card) -> Card:
        """For a force's form, whose page has said where the library differs. So what the player changed stands."""
        try:
            return self.over(kept)
        except Clash as clash:
            return merged(self.game, self.was, kept, self.card, clash.token)

    def refuse(self, error: RosterError) -> None:
        self.told = error.token if isinstance(error, Clash) else ""
        self.add_error(None, str(error))

    def completions(self) -> dict[str, list[str]]:
        """A bracket that is left open asks for what the card prints in it."""
        both = {"abilities": self.listed, "weapon-abilities": self.keywords}
        return {name: [e.name + (" (" if e.brackets else "") for e in entries] for name, entries in both.items()}

    def photo_fields(self) -> list[tuple[str, forms.BoundField]]:
        return [(side, self[f"photo-{side}"]) for side in SIDES]

    def photos(self) -> list[str]:
        return [field.value() for _, field in self.photo_fields() if field.value() and not field.errors]

    def stat_fields(self, *, needed: bool) -> list[forms.BoundField]:
        return [self[f"stat-{stat}"] for stat in self.game.stats if (stat in self.spec.needed) == needed]

    def has_more(self) -> bool:
        """Than a photo needs beside it."""
        rest = [*self.stat_fields(needed=False), *self.detail_fields(), *self.attack_fields()[0]]
        return any(field.value() for field in rest)

    def detail_fields(self) -> list[forms.BoundField]:
        return [self[detail_field(name)] for name in self.spec.details]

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
        abilities = as_printed(as_list(data["abilities"]), self.listed)
        if unclosed := [text for text in abilities if text.count("(") != text.count(")")]:
            raise RosterError(f"Close the bracket in “{unclosed[0]}”.")
        attacks = []
        for row in (f"attack{row}" for row in range(self.attack_rows)):
            stats = tuple((stat, data[f"{row}-{stat}"]) for stat in self.game.weapon_stats if data[f"{row}-{stat}"])
            if data[f"{row}-name"]:
                attacks.append(
                    Attack(data[f"{row}-name"], stats, as_printed(as_list(data[f"{row}-abilities"]), self.keywords))
                )
            elif stats or data[f"{row}-abilities"]:
                raise RosterError("Each attack needs a name.")
        return Card(
            name=data["name"],
            points=data["points"],
            availability=read_availability(data["availability"], self.spec.per) if data["availability"] else None,
            abilities=abilities if abilities or data["no_abilities"] else None,
            stats=tuple((stat, data[f"stat-{stat}"]) for stat in self.game.stats if data[f"stat-{stat}"]),
            attacks=tuple(attacks),
            photos=tuple(photo for side in SIDES if (photo := data[f"photo-{side}"])),
        ).with_details({name: data[detail_field(name)] for name in self.spec.details})
