"""Makes the Sheet of a report."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from factions.catalogue import ROSTER
from factions.meanings import meanings_of
from factions.ranges import amount
from rosters.engine.arrivals import arriving
from rosters.engine.findings import FREE_PICK
from rosters.engine.report import Finding, Report
from rosters.engine.roster import Card
from rosters.formats.card_lines import write_card
from rosters.sheets.model import MOST_ARRIVALS, VERSION, Figure, Profile, Remark, Sheet
from rosters.sheets.profiles import Describer


def remarks(findings: Iterable[Finding]) -> list[Remark]:
    return [
        Remark(f.message, f.units[0] if f.units[:1] not in ((), (ROSTER,)) else "", f.rule != FREE_PICK)
        for f in findings
    ]


def card_in_words(report: Report, card: Card) -> str:
    return write_card(report.catalogue.game, card).replace(" | ", ": ", 1).replace(" | ", "; ")


def typed_values(report: Report) -> list[str]:
    """The cards of the models in the roster, as the player entered them."""
    fielded = {unit.entry.key for unit in report.root.walk()}
    cards = (card for name, card in report.shelf.cards.items() if name in fielded)
    return [card_in_words(report, card) for card in cards]


def arrivals(report: Report, describer: Describer) -> list[Profile]:
    found = []
    for after, path in islice(arriving(report), MOST_ARRIVALS):
        theirs = Describer(after)
        profile = replace(theirs.profile(path), cost="", figures=[], role="Arrives in play")
        found.append(replace(profile, units=theirs.profiles(path)))
        describer.rules |= theirs.rules
    return found


def build_sheet(report: Report, with_picks: bool = True) -> Sheet:
    """`with_picks` lists what is left to choose at the table, which only print and play need."""
    game, roster = report.catalogue.game, report.roster
    describer = Describer(report, with_picks)
    root = describer.profile((report.root,))
    units = describer.profiles((report.root,))
    newcomers = arrivals(report, describer) if with_picks else []
    meters = [Figure(m.label, f"{m.used} / {m.most}") for m in report.meters if m.unit == ROSTER]
    return Sheet(
        version=VERSION,
        title=report.title,
        game=report.catalogue.title,
        faction=report.faction.name,
        colour=report.faction.colour,
        player=roster.player,
        notes=roster.notes,
        currency=game.currency,
        total=amount(report.root.price),
        limit=roster.limit,
        verdict=report.verdict,
        problems=remarks(report.problems),
        notices=remarks(report.notices),
        unchecked=report.catalogue.unchecked,
        typed=typed_values(report),
        figures=[Figure("Models", str(len(report.root.models()))), *root.figures],
        meters=meters,
        stat_columns=list(map(game.heading, game.stats)),
        weapon_columns=list(map(game.heading, game.weapon_stats)),
        own=root.gear,
        units=units,
        rules=dict(sorted(describer.rules.items(), key=lambda pair: pair[1].name.casefold())),
        credit=game.credit,
        emblem=report.faction.emblem,
        style=game.style,
        arrivals=newcomers,
        ruleset=report.catalogue.ruleset.name if report.catalogue.ruleset else "",
        ruleset_id=report.catalogue.ruleset_id,
        meanings=meanings_of(report.catalogue),
    )
