"""What organisers and players send."""

import re
from typing import Any

from django import forms

from builder.common.forms import LenientForm, Number, Text
from builder.common.versioned import VersionedForm
from builder.pasting.forms import ListForm
from factions.catalogue import HOUSE
from rosters.campaigns.sets import SETS
from rosters.competition.pairing import WAYS
from rosters.competition.standings import TIES, Scheme
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.events.lists import rules_of
from rosters.events.ranking import scheme_of
from rosters.events.rounds import scenarios_for_two
from rosters.models import Club, Event, Owner, Round, StoredRuleset
from rosters.rulesets import versions
from rosters.rulesets.games import library

AS_NOW = "as now"
WAYS_OF_A_CAMPAIGN = WAYS | {Event.CHALLENGES: "Open challenges"}


def moment(label: str) -> forms.DateTimeField:
    """It travels in UTC, and static/events/times.js shows it in the reader's zone."""
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, required=False, widget=widget, help_text="In UTC.")


def points(label: str, least: int = 0, most: int = 1000, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


class EventForm(VersionedForm):
    FACTS = ("name", "starts", "place", "deadline", "description", "is_league")

    name = forms.CharField(label="Event name", max_length=bounds.NAME)
    game = forms.ChoiceField(label="Game and rules")
    limit = points("Limit", 1, bounds.POINTS, required=False, help_text="Leave it empty for the game’s standard size.")
    is_league = forms.BooleanField(
        label="A league: dated rounds, each with its own limit and a new list", required=False
    )
    campaign = forms.ChoiceField(
        label="Or a campaign, in which players keep their warbands",
        choices=[("", "No campaign"), *((name, f"{title} (Muster’s own rules)") for name, title in SETS.items())],
        required=False,
    )
    starts = moment("Start time")
    place = forms.CharField(label="Place", max_length=bounds.NAME, required=False)
    deadline = moment("Lists are due")
    description = forms.CharField(
        label="Description", max_length=bounds.NOTES, required=False, widget=forms.Textarea({"rows": 3})
    )
    ruleset_link = forms.CharField(label="Link to house rules", required=False, max_length=300)

    def __init__(
        self, data: Any, owner: Owner | None, event: Event | None = None, club: Club | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.event, self.catalogue = event, rules_of(event) if event else None
        choices = [(game.id, game.name) for game in library().games]
        choices += [(HOUSE + one.pk, f"{one.name} (your ruleset)") for one in StoredRuleset.objects.held_by(owner)]
        choices += [(HOUSE + one.pk, f"{one.name} (club ruleset)") for one in club.rulesets.all()] if club else []
        if event:
            choices += [(AS_NOW, f"{self.catalogue.title} (current rules)")] if self.catalogue and event.ruleset else []
            self.initial = self.showing(event)
            for name in ("campaign", *(["is_league"] if event.is_campaign else ())):
                del self.fields[name]
        self.fields["game"] = forms.ChoiceField(label="Game and rules", choices=dict(choices).items())

    @classmethod
    def showing(cls, event: Event) -> dict[str, Any]:
        facts = {name: getattr(event, name) for name in (*cls.FACTS, "limit")}
        return facts | {"game": AS_NOW if event.ruleset else event.game}

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")

    def clean(self) -> None:
        game = self.cleaned_data.get("game", "")
        link = self.cleaned_data.get("ruleset_link") or (game.removeprefix(HOUSE) if game.startswith(HOUSE) else "")
        try:
            if link or game != AS_NOW:
                self.catalogue = versions.catalogue(versions.linked(link)) if link else library().get(game)
        except RosterError as error:
            raise forms.ValidationError({"ruleset_link": str(error)}) from None

    def facts(self) -> dict[str, Any]:
        assert self.catalogue
        rules = {"game": self.catalogue.id, "ruleset": self.catalogue.ruleset_id}
        limit = self.cleaned_data["limit"] or self.catalogue.game.size
        given = (name for name in (*self.FACTS, "campaign") if name in self.fields)
        return {name: self.cleaned_data[name] for name in given} | rules | {"limit": limit}

    def changed_facts(self, event: Event) -> dict[str, Any]:
        changed = set(self.changes(self.showing(event)))
        changed |= {"game", "ruleset"} if changed & {"game", "ruleset_link"} else set()
        return {name: value for name, value in self.facts().items() if name in changed}


class SchemeForm(VersionedForm):
    pairing = forms.ChoiceField(label="Pairing", choices=WAYS.items())
    by = forms.ChoiceField(label="Rank by", choices=[("results", "Wins, draws and losses"), ("score", "Total score")])
    win = points("Points for a win")
    draw = points("Points for a draw")
    loss = points("Points for a loss")
    bye = points("Points for a bye")
    draw_under = points("Smallest lead that wins a game", 1, bounds.POINTS)
    schedule = forms.ChoiceField(
        label="Strength of schedule",
        choices=[("average", "Average of opponents’ points"), ("sum", "Sum of opponents’ points")],
        required=False,
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial=self.showing(event))
        if event.is_campaign:
            self.fields["pairing"] = forms.ChoiceField(label="Pairing", choices=WAYS_OF_A_CAMPAIGN.items())
        choices = [("", "Nothing"), *((tie, words.capitalize()) for tie, words in TIES.items())]
        for at, label in enumerate(("First tie-breaker", "Second tie-breaker", "Third tie-breaker")):
            self.fields[f"tie{at}"] = forms.ChoiceField(label=label, choices=choices, required=False)

    @classmethod
    def showing(cls, event: Event) -> dict[str, Any]:
        scheme = scheme_of(event)
        schedule = "average" if event.averages_schedule else "sum"
        ties = {f"tie{at}": tie for at, tie in enumerate(scheme.ties)}
        return scheme.model_dump(exclude={"ties"}) | ties | {"pairing": event.pairing, "schedule": schedule}

    def changed_facts(self, event: Event) -> dict[str, Any]:
        wanted = self.showing(event) | self.changes(self.showing(event))
        ties = dict.fromkeys(filter(None, (wanted.get(f"tie{at}") for at in range(3))))
        facts = {"pairing": wanted["pairing"], "scheme": Scheme(**wanted, ties=list(ties)).model_dump()}
        return facts | ({"averages_schedule": wanted["schedule"] == "average"} if wanted["schedule"] else {})


class NameForm(VersionedForm):
    player = forms.CharField(label="Name", max_length=bounds.NAME)
    club = forms.CharField(label="Club", max_length=bounds.NAME, required=False)


class RoundForm(VersionedForm):
    scenario = forms.ChoiceField(label="Scenario", required=False)
    minutes = points("Minutes", 1, 1440)
    due = forms.DateField(label="Play by", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    limit = points("Limit", 1, bounds.POINTS, required=False)

    def __init__(self, data: Any, one: Round) -> None:
        initial = vars(one) | {"limit": one.limit or one.event.limit}
        super().__init__(data, initial=initial, auto_id=f"round-{one.number}-%s")
        self.round, choices = one, scenarios_for_two(rules_of(one.event))
        self.fields["scenario"] = forms.ChoiceField(label="Scenario", choices=choices.items(), required=False)
        unused = (
            ["minutes", "limit"] if one.event.is_campaign else ["minutes"] if one.event.is_league else ["due", "limit"]
        )
        for name in [*unused, *([] if choices else ["scenario"])]:
            del self.fields[name]


def score_in(text: str) -> int:
    """As a phone or a spreadsheet writes one."""
    plain = re.sub(r"[\s,+]", "", text).replace("−", "-").replace("–", "-")
    if not re.fullmatch("-?[0-9]{1,9}", plain):
        raise RosterError(f"“{text[:20]}” is not a score." if plain else "Give both scores.")
    return int(plain)


class HandInForm(ListForm):
    player = Text()
    other_name = Text()  # In place of one that met another's.
    club = Text()
    roster = Text()
    same = Text()  # The answer to "Is this you?": a player's id, or `new`.
    round = Number()  # That the list is for, in a league.

    def content(self) -> bytes | str:
        sent, chosen = super().content(), str(self.cleaned_data["roster"])
        if sent.strip() and chosen:
            raise RosterError("You chose one of your rosters and gave a list too. Keep only the one that you mean.")
        if not (sent.strip() or chosen):
            raise RosterError("Choose one of your rosters, paste a list, or choose a file.")
        return chosen or sent


class AdjustmentForm(LenientForm):
    points = Text()
    why = Text()
    once = Text()

    def amount(self) -> int:
        if not self.cleaned_data["points"].strip():
            raise RosterError("Enter the points. Use a negative number for a penalty.")
        return score_in(self.cleaned_data["points"])


class CutForm(LenientForm):
    players = Number()


class MergeForm(LenientForm):
    into = Number()


class SeatsForm(LenientForm):
    first = Number()
    second = Number()


class ScoresForm(LenientForm):
    """For a player, their own score is the first. A button that names two scores has them in its address."""

    first = Text()
    second = Text()

    def scores(self) -> list[int]:
        return [score_in(self.cleaned_data["first"]), score_in(self.cleaned_data["second"])]
