"""The forms for the rules of a game of one's own."""

from typing import Any

from django import forms

from builder.common.versioned import VersionedForm
from builder.rulesets.forms import line, names_in, stat_names_in
from factions.catalogue import Catalogue, Entry
from factions.names import key
from factions.rulesets import workload
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.rulesets import own_games, own_rules
from rosters.rulesets.amending import Draft
from rosters.rulesets.entry_changes import local_id, place_of
from rosters.rulesets.own_rules import GEAR, LEADS, WEAPONS, Allowance, Squad

MOST_IN_A_SQUAD = 100
ANY_NUMBER = {"placeholder": "Any number"}


def tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def count(label: str, least: int, most: int, hint: dict[str, str] | None = None) -> forms.IntegerField:
    widget = forms.NumberInput(hint)
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget)


class UnitForm(VersionedForm):
    most_weapons = count("The most weapons that it may buy", 0, bounds.CHOICES, ANY_NUMBER)
    needs_weapon = tick("It must buy at least one weapon")
    repeats_weapon = tick("It may buy the same weapon twice")
    most_gear = count("The most items of gear that it may buy", 0, bounds.CHOICES, ANY_NUMBER)
    is_leader = tick("It is a leader")
    is_squad = tick("It comes only in squads")
    squad_name = line("The name of such a squad", required=False)
    fewest = count("The fewest models in a squad", 1, MOST_IN_A_SQUAD)
    most = count("The most models in a squad", 1, MOST_IN_A_SQUAD)

    def __init__(self, data: Any, catalogue: Catalogue, draft: Draft, unit: Entry) -> None:
        super().__init__(data, initial=self.showing(catalogue, draft, unit))
        self.offered = {kind: own_rules.on_offer(catalogue, unit, kind) for kind in (WEAPONS, GEAR)}
        self.taken_names = {one.key for one in catalogue.entries.values() if one.faction in ("", unit.faction)}
        for one in (*self.offered[WEAPONS], *self.offered[GEAR]):
            self.fields[f"may-{local_id(one)}"] = tick(one.name)

    @classmethod
    def showing(cls, catalogue: Catalogue, draft: Draft, unit: Entry) -> dict[str, Any]:
        weapons, gear = (own_rules.allowance_of(catalogue, draft, unit, kind) for kind in (WEAPONS, GEAR))
        squad = own_rules.squad_of(draft, unit)
        return {
            **{f"may-{one}": True for one in (*weapons.ids, *gear.ids)},
            "most_weapons": weapons.most if weapons.most != 0 else 1,  # With no tick it takes none.
            "needs_weapon": weapons.is_required,
            "repeats_weapon": weapons.may_repeat,
            "most_gear": gear.most or None,
            "is_leader": own_rules.has_tag(draft, place_of(unit), LEADS),
            "is_squad": squad is not None,
            "squad_name": squad.name if squad else f"{unit.name[: bounds.NAME - 6]} squad",
            "fewest": squad.fewest if squad else 3,
            "most": squad.most if squad else 10,
        }

    def ticks(self, kind: str) -> list[forms.BoundField]:
        return [self[f"may-{local_id(one)}"] for one in self.offered[kind]]

    def clean(self) -> None:
        sent = self.cleaned_data
        if sent.get("needs_weapon") and (
            sent.get("most_weapons") == 0 or not any(t.value() for t in self.ticks(WEAPONS))
        ):
            self.add_error(None, "It must buy a weapon, but it may buy none. Tick a weapon that it may buy.")
        if not sent.get("is_squad") or self.errors:
            return
        if not (sent["squad_name"] and sent["fewest"] and sent["most"]):
            self.add_error(None, "A squad needs a name, a smallest size and a largest size.")
        elif sent["fewest"] > sent["most"]:
            self.add_error("most", "This cannot be less than the fewest models.")
        elif key(sent["squad_name"]) in self.taken_names - {key(self.initial["squad_name"])}:
            self.add_error("squad_name", "Something else has this name. Give the squad a name of its own.")

    def save(self, draft: Draft, catalogue: Catalogue, unit: Entry) -> None:
        stored = self.showing(catalogue, draft, unit)
        now = stored | self.changes(stored)
        ids = {
            kind: [
                local_id(one) for one in own_rules.on_offer(catalogue, unit, kind) if now.get(f"may-{local_id(one)}")
            ]
            for kind in (WEAPONS, GEAR)
        }
        weapons = Allowance(ids[WEAPONS], now["most_weapons"], now["needs_weapon"], now["repeats_weapon"])
        own_rules.allow(catalogue, draft, unit, WEAPONS, weapons)
        own_rules.allow(catalogue, draft, unit, GEAR, Allowance(ids[GEAR], now["most_gear"], False, True))
        if now["is_leader"] != stored["is_leader"]:
            own_rules.set_leader(draft, unit, now["is_leader"])
        own_rules.set_squad(
            draft, unit, Squad(now["squad_name"], now["fewest"], now["most"]) if now["is_squad"] else None
        )
        own_rules.settle(draft)


class GameForm(VersionedForm):
    factions = line("New factions, with commas between", 1000, required=False)
    stats = line("New stats for units, with commas between", 200, required=False)
    weapon_stats = line("New stats for weapons, with commas between", 200, required=False)
    health = forms.ChoiceField(label="The stat that is a unit’s health", required=False)
    most_leaders = count("The most leaders in one force", 1, bounds.UNITS, ANY_NUMBER)
    correct = forms.ChoiceField(label="A stat or a faction to rename", required=False)
    new_name = line("Its new name", 60, required=False)
    remove = tick("Remove that stat instead, with its values")

    def __init__(self, data: Any, catalogue: Catalogue, draft: Draft) -> None:
        super().__init__(data, initial=self.showing(draft))
        self.game = catalogue.game
        self.faction_names = [faction.name for faction in catalogue.factions.values()]
        choices = {"1": "No stat: one hit kills"} | {f"stat({stat})": stat for stat in self.game.stats}
        choices.setdefault(self.initial["health"], "As the text view has it")
        self.fields["health"] = forms.ChoiceField(label=self.fields["health"].label, choices=choices)
        named = {f"{kind} {stat}": stat for kind in ("stats", "weapon_stats") for stat in getattr(self.game, kind)}
        named |= {f"factions {faction.id}": faction.name for faction in catalogue.factions.values()}
        label = self.fields["correct"].label
        self.fields["correct"] = forms.ChoiceField(label=label, choices={"": "Choose one"} | named, required=False)
        if not any(LEADS in entry.tags for entry in catalogue.entries.values()):
            del self.fields["most_leaders"]

    @classmethod
    def showing(cls, draft: Draft) -> dict[str, Any]:
        return {"health": str(draft.get(("values", "health")) or 1), "most_leaders": own_rules.most_leaders(draft)}

    def clean_factions(self) -> list[str]:
        return names_in(self.cleaned_data["factions"], workload.FACTIONS, 60, self.faction_names)

    def clean_stats(self) -> list[str]:
        return stat_names_in(self.cleaned_data["stats"], list(self.game.stats), self.game.weapon_stats)

    def clean_weapon_stats(self) -> list[str]:
        of_units = [*self.game.stats, *self.cleaned_data.get("stats", ())]
        return stat_names_in(self.cleaned_data["weapon_stats"], list(self.game.weapon_stats), of_units)

    def clean_remove(self) -> bool:
        """The last of the three fields that make a correction, so it checks them together."""
        kind, name = self.cleaned_data.get("correct", "").partition(" ")[0], self.cleaned_data.get("new_name", "")
        removes: bool = self.cleaned_data["remove"]
        if bool(kind) != (bool(name) or removes) or (removes and (name or kind == "factions")):
            raise forms.ValidationError("Choose a stat or a faction, and give its new name. Or remove a stat.")
        if kind == "factions":
            names_in(name, workload.FACTIONS + 1, 60, self.faction_names)
        elif name and len(stat_names_in(name, others=[*self.game.stats, *self.game.weapon_stats])) != 1:
            raise forms.ValidationError("Give one new name.")
        return removes

    def save(self, draft: Draft) -> None:
        changed = self.changes(self.showing(draft))
        for name in changed.get("factions", ()):
            own_games.add_faction(draft, name)
        for kind in ("stats", "weapon_stats"):
            for stat in changed.get(kind, ()):
                draft.set((kind, stat), stat)
        if "health" in changed:
            draft.set(("values", "health"), 1 if changed["health"] == "1" else changed["health"])
        if "most_leaders" in changed:
            own_rules.write_leader_rules(draft, changed["most_leaders"])
        kind, _, old = self.cleaned_data["correct"].partition(" ")
        if kind and not draft.get((kind, old)):
            raise RosterError("Someone has just renamed or removed that.")
        if kind == "factions":
            draft.set((kind, old, "name"), self.cleaned_data["new_name"])
        elif kind:
            own_games.rename_stat(draft, kind, old, self.cleaned_data["new_name"])
