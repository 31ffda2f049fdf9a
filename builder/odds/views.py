"""The match-up page: a heat map of each weapon against each enemy."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.common.forms import LenientForm, Text, Texts
from builder.common.opponents import latest_of, list_in
from builder.common.pages import Page, show
from builder.my_rosters.summaries import to_choose_from
from builder.odds.targets import switch_boxes
from builder.owners.visitors import owner_of
from factions.catalogue import Entry
from factions.names import listing
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.lists import LINK
from rosters.odds.matchup import (
    Row,
    best_shots,
    dice_for,
    fighters,
    in_words,
    matchup,
    own_switches,
    percent,
    told_apart,
    used_by,
)
from rosters.odds.protocol import Combatant, Dice, Odds
from rosters.odds.registry import dice_of
from rosters.rulesets.games import library

SHADES = 5
ADVICE = 10
MOST_UNDER = 15


class MatchupForm(LenientForm):
    a = Text()  # A share link, or a list.
    b = Text()
    own_a = Text()  # The link of one of the player's rosters.
    own_b = Text()
    was_a = Text()  # The one that was chosen when the page was drawn.
    was_b = Text()
    switch = Texts()

    def side(self, name: str) -> str:
        return latest_of(*(self.cleaned_data[kind + name] for kind in ("", "own_", "was_")))


class Cell(NamedTuple):
    remark: str
    wounds: str = ""  # Empty where there is no figure.
    hit: str = ""
    kill: str = ""
    share: int = 0
    shade: int = 0


@dataclass
class HeatMap:
    attacking: Report
    defending: Report
    advice: list[tuple[str, str, str, str]]
    targets: list[tuple[str, str]]
    rows: list[tuple[Row, str, list[Cell]]]
    casts: list[tuple[Combatant, list[tuple[str, str]]]]
    left_out: Collection[str]


@dataclass
class MatchupPage(Page):
    TEMPLATE = "odds/matchup.jinja"

    games: str
    mine: list[tuple[str, Report]]
    links: list[str]
    sides: list[tuple[str, str, str]]
    blasts: list[tuple[str, int, bool]]
    dice: Dice | None = None
    boxes: list[tuple[str, str, bool]] = field(default_factory=list)
    rules: list[tuple[str, list[tuple[str, Entry, bool]]]] = field(default_factory=list)
    maps: list[HeatMap] = field(default_factory=list)
    error: str = ""


def cell(odds: Odds | None, remark: str, target: Combatant) -> Cell:
    if odds is None:
        return Cell(remark)
    share = odds.wounds / max(1, target.health or 1)
    return Cell(
        remark=remark,
        wounds=f"{float(odds.wounds):.1f}",
        hit=percent(odds.hit),
        kill=percent(odds.kill),
        share=round(share * 100),
        shade=min(SHADES - 1, int(share * SHADES * 3 / 2)),
    )


def defences(dice: Dice, target: Combatant) -> str:
    stats = (target.unit.units or [target.unit])[-1].kit.stats
    return " ".join(f"{name}\N{NO-BREAK SPACE}{stats[name].value}" for name in dice.defence_stats if name in stats)


def rule_boxes(side: str, report: Report, switched_on: list[str]) -> list[tuple[str, Entry, bool]]:
    names = {f"{side}-{key}": entry for key, entry in own_switches(report).items()}
    return [(name, entry, name in switched_on) for name, entry in names.items()]


def heat_map(lists: dict[str, Report], side: str, other: str, switched_on: list[str]) -> HeatMap:
    attacking, defending = lists[side], lists[other]
    dice = dice_for(attacking)
    situation = dice.situation(switched_on)
    found = matchup(attacking, defending, situation, used_by(side, switched_on), used_by(other, switched_on))
    own, theirs = told_apart(fighters(attacking)), told_apart(found.targets)
    shots = [
        one
        for one in best_shots(found, defending)
        if attacking.paths[one[0].attacker.unit.id][-2].entry.kind != "squad"
    ]
    return HeatMap(
        attacking=attacking,
        defending=defending,
        advice=[
            (
                own[row.attacker.unit.id],
                f"{row.weapon}, once readied," if row.attack.is_slow and "readied" not in row.weapon else row.weapon,
                theirs[target.unit.id],
                in_words(odds, dice.health_stat).removesuffix(", kills 0%"),
            )
            for row, target, odds in shots[:ADVICE]
        ],
        targets=[(theirs[target.unit.id], defences(dice, target)) for target in found.targets],
        rows=[
            (row, own[row.attacker.unit.id], list(map(cell, row.odds, row.remarks, found.targets)))
            for row in found.rows
        ],
        casts=[
            (caster, [(name, "no figure" if chance is None else percent(chance)) for name, chance in casts])
            for caster, casts in found.casts
        ],
        left_out=found.left_out,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def matchup_page(request: HttpRequest) -> HttpResponse:
    """Two links give an address to share. A list that is pasted is stored nowhere."""
    sent = MatchupForm(request.POST if request.method == "POST" else request.GET)
    switched_on = [name for name in sent.cleaned_data["switch"] if name]
    texts = [sent.side("a"), sent.side("b")]
    if request.method == "POST" and all(LINK.fullmatch(text) for text in texts):
        query = {"a": texts[0], "b": texts[1], "switch": switched_on}
        return redirect(reverse("matchup", query=query, fragment="map-1"))
    mine = [(link, one) for link, one in to_choose_from(owner_of(request)) if dice_of(one.catalogue)]
    page = MatchupPage(
        games=listing(catalogue.name for catalogue in library().games if dice_of(catalogue)),
        mine=mine,
        links=[link for link, _ in mine],
        sides=list(zip("ab", ("Your list", "Their list"), texts, strict=True)),
        blasts=[(f"under-{count}", count, f"under-{count}" in switched_on) for count in range(1, MOST_UNDER + 1)],
    )
    try:
        if texts[0]:
            first = list_in(texts[0], None)
            page.dice = dice_for(first)
            page.boxes = switch_boxes(page.dice, switched_on)
        if all(texts):
            lists = {"a": first, "b": list_in(texts[1], first)}
            page.maps = [heat_map(lists, "a", "b", switched_on), heat_map(lists, "b", "a", switched_on)]
            page.rules = [(one.title, rule_boxes(side, one, switched_on)) for side, one in lists.items()]
    except RosterError as error:
        page.error = str(error)
    return show(request, page, 400 if page.error else 200)
