"""The forms that make and change a ruleset."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from builder.common.forms import LenientForm, Number, Text
from builder.common.versioned import VersionedForm
from factions.catalogue import Catalogue, Entry
from factions.names import key, listing
from factions.prices import charges
from factions.rulesets import workload
from factions.rulesets.differences import amounts, exceptions
from factions.rulesets.text import SCALAR
from rosters.engine import bounds
from rosters.formats.syntax import split
from rosters.rulesets.entry_changes import Values
from rosters.rulesets.games import library
from rosters.rulesets.own_games import FIXED, Facts

SIZE = re.compile(r"([0-9][0-9,]{0,8})\s*(?:[a-z]*\s*[:=–-]\s*)?(.*)", re.I)
FIGURE = re.compile(r'[-–+*/"x×d∞0-9 ]+', re.I)


class Form(forms.Form):
    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)


def line(label: str, most: int = bounds.NAME, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=most, **options)


def number(label: str, least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=bounds.POINTS, **options)


def names_in(typed: str, most: int, longest: int, known: Sequence[str] = ()) -> list[str]:
    """`known` are those that the game has already."""
    names = split(typed, ",;\t")
    if len(known) + len(names) > most or any(len(name) > longest for name in names):
        raise forms.ValidationError(f"Give up to {most} names in all, of up to {longest} characters each.")
    keys = [key(name) for name in (*known, *names)]
    if twice := [name for name in names if keys.count(key(name)) > 1]:
        raise forms.ValidationError(f"“{twice[0]}” would be there twice.")
    return names


def stat_names_in(typed: str, known: Sequence[str] = (), others: Iterable[str] = ()) -> list[str]:
    """Units and weapons share no stat, and `others` are those of the other kind."""
    names = names_in(typed, workload.STATS, 20, known)
    for name in names:
        if key(name) in map(key, FIXED) or re.search(r"[(),]| in ", name):
            raise forms.ValidationError(f"“{name}” cannot be a stat. Use no brackets, and not {listing(FIXED, 'or')}.")
        if key(name) in map(key, others):
            raise forms.ValidationError(f"Units and weapons cannot both have “{name}”. Give this one another name.")
    return names


def at_least_one(names: list[str]) -> list[str]:
    if not names:
        raise forms.ValidationError("Give at least one name.")
    return names


class NewForm(Form):
    name = line("Name", widget=forms.TextInput({"placeholder": "Tuesday club"}))
    game = forms.ChoiceField(choices=lambda: [(game.id, game.name) for game in library().games])


class OwnGameForm(Form):
    name = line("The game’s name")
    currency = line("What things are paid in", 20, initial="points")
    size = number("The usual size of a force", 1, initial=100)
    factions = line("Factions, with commas between", 1000)
    stats = line("A unit’s stats, with commas between", 200, help_text="Short names fit best: Move, Fight, Life.")
    health = line("Which of them is its health", 20, required=False, help_text="Leave it empty if one hit kills.")
    weapon_stats = line(
        "A weapon’s stats, with commas between", 200, required=False, help_text="Such as Range, Damage."
    )

    def clean_factions(self) -> list[str]:
        return at_least_one(names_in(self.cleaned_data["factions"], workload.FACTIONS, 60))

    def clean_stats(self) -> list[str]:
        return at_least_one(stat_names_in(self.cleaned_data["stats"]))

    def clean_weapon_stats(self) -> list[str]:
        return stat_names_in(self.cleaned_data["weapon_stats"], others=self.cleaned_data.get("stats", ()))

    def clean_health(self) -> str:
        stats, typed = self.cleaned_data.get("stats", []), self.cleaned_data["health"]
        found = next((str(stat) for stat in stats if key(stat) == key(typed)), "")
        if typed and stats and not found:
            raise forms.ValidationError(f"Name one of {listing(stats, 'or')}.")
        return found

    def facts(self) -> Facts:
        return Facts(**self.cleaned_data)


class GridsForm(LenientForm):
    seen = Number()  # The version that the grids showed.
    told = Text()


class AboutForm(VersionedForm):
    name = line("Name")
    summary = line("A line about it", 300, required=False)
    size = number("The standard size", 1)
    sizes = forms.CharField(
        label="The sizes to offer, one on each line",
        help_text="Such as “150: club night”.",
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 4}),
    )

    @classmethod
    def showing(cls, catalogue: Catalogue) -> dict[str, Any]:
        assert catalogue.ruleset
        sizes = "\n".join(f"{size}: {label}" for size, label in catalogue.game.sizes.items())
        return catalogue.ruleset._asdict() | {"size": catalogue.game.size, "sizes": sizes}

    def clean_sizes(self) -> dict[int, str]:
        sizes = {}
        for text in filter(None, map(str.strip, self.cleaned_data["sizes"].splitlines())):
            match = SIZE.fullmatch(text)
            if not (match and 0 < int(match[1].replace(",", "")) <= bounds.POINTS):
                raise forms.ValidationError(f"Start each line with a size; “{text[:40]}” has none.")
            sizes[int(match[1].replace(",", ""))] = match[2].strip()[:60] or "house size"
        return sizes


def price_note(catalogue: Catalogue, entry: Entry) -> str:
    paid = charges(catalogue, entry)
    if entry.starts:
        inner = listing(dict.fromkeys(unit.name for unit in entry.starts))
        return f"It costs what it holds. To change that, change the price of {inner}."
    if not paid and not entry.is_unit:
        return "It is only ever part of a profile, so no list pays for it."
    if paid - {entry.cost} and not entry.cost:
        return (
            f"It now costs {amounts(catalogue, paid)}, by who takes it. A price here replaces that, but not in a swap."
        )
    return exceptions(catalogue, entry).strip()


class EntryForm(VersionedForm):
    name = line("Name")
    cost = number("Price", required=False)
    text = forms.CharField(label="Rule text", required=False, max_length=SCALAR, widget=forms.Textarea({"rows": 3}))
    cap = number("Most in a list", required=False, widget=forms.NumberInput({"placeholder": "No cap"}))
    banned = forms.BooleanField(label="Banned", required=False)
    everywhere = forms.BooleanField(required=False)

    def __init__(self, data: Any, catalogue: Catalogue, entry: Entry, shown: Values) -> None:
        super().__init__(data, initial=self.showing(shown))
        self.shown = shown
        self.fields["cost"].label = f"Price in {catalogue.game.currency}"
        self.fields["cost"].required = shown.cost is not None
        self.price_note = price_note(catalogue, entry)
        self.has_price = bool(entry.cost or (charges(catalogue, entry) and not entry.starts)) or entry.cost is None
        self.fields["cost"].required &= self.has_price
        for at, stat in enumerate(shown.stats):
            self.fields[f"stat-{at}"] = line(catalogue.game.heading(stat), 40, required=False)

    @classmethod
    def showing(cls, values: Values) -> dict[str, Any]:
        return vars(values) | {f"stat-{at}": value for at, value in enumerate(values.stats.values())}

    def clean_cost(self) -> int | None:
        cost: int | None = self.cleaned_data["cost"]
        if not self.has_price and cost not in (None, self.shown.cost):
            raise forms.ValidationError(self.price_note)
        return cost if self.has_price else self.shown.cost

    def clean(self) -> None:
        for at, old in enumerate(self.shown.stats.values()):
            new = self.cleaned_data.get(f"stat-{at}", "")
            if old.isdigit() and new and not FIGURE.fullmatch(new):
                self.add_error(f"stat-{at}", f"“{new}” is not a number or a roll, such as {old} or D6+1.")

    def stat_fields(self) -> list[forms.BoundField]:
        return [self[f"stat-{at}"] for at in range(len(self.shown.stats))]

    def values(self) -> Values:
        sent = self.cleaned_data
        stats = {stat: sent[f"stat-{at}"] for at, stat in enumerate(self.shown.stats)}
        return Values(sent["name"], sent["cost"], stats, " ".join(sent["text"].split()), sent["banned"], sent["cap"])
