import random

import pytest

from rosters.engine.actions import apply
from rosters.engine.advice import advise
from rosters.engine.intents import Add, Choose
from rosters.engine.offers import offers, pickers, unit_offers
from rosters.formats.text_writer import write_text
from tests.helpers import check, every_faction
from tests.random_rosters import random_report
from tests.rosters.engine.comparing import afresh, outcome, shuffled

pytestmark = [pytest.mark.sweep, pytest.mark.parametrize(("game", "faction"), every_faction())]


def choices_by_name(report):
    def name(reference):
        entry = report.shelf.gear(reference)
        return entry.key if entry else reference

    return [(u.entry.id, u.selection.nickname, sorted(map(name, u.selection.choices))) for u in report.root.walk()]


def test_the_order_of_picks_never_matters(game, faction):
    for seed in range(10):
        report = random_report(game, faction, seed)
        other = report.roster.with_root(shuffled(report.roster.root, random.Random(seed)))
        assert outcome(afresh(report, other)) == outcome(report)


@pytest.mark.parametrize("markdown", [False, True])
def test_text_reads_back_with_the_same_choices_total_and_verdict(game, faction, markdown):
    for seed in range(10):
        report = random_report(game, faction, seed)
        again = check(write_text(report, markdown))
        assert choices_by_name(again) == choices_by_name(report)
        assert (again.total, again.verdict, again.roster.cards) == (report.total, report.verdict, report.roster.cards)
        assert not [notice for notice in again.notices if notice.rule == "stated-cost"]


def test_what_a_choice_shows_is_what_taking_it_gives(game, faction):
    for seed in range(4):
        report, chance = random_report(game, faction, seed), random.Random(seed)
        before = {problem.key: problem.size for problem in report.problems}
        units = list(report.root.walk())
        for unit in [report.root, *chance.sample(units, min(3, len(units)))]:
            shown = [(picker, offer) for picker in pickers(unit) for offer in offers(report, unit, picker)]
            shown += [(None, offer) for offer in unit_offers(report, unit)]
            for picker, offer in chance.sample(shown, min(12, len(shown))):
                if offer.taken:
                    continue
                entry = offer.entry
                action = Choose(unit.id, entry.id, offer.drop) if picker else Add(unit.id, entry.id)
                after = afresh(report, apply(report, action).roster)
                if offer.closed and picker:
                    assert not [
                        i for i in after.unit(unit.id).kit.items if i.slot in picker.slots and i.choice == entry.id
                    ]
                    continue
                worse = [p.message for p in after.problems if p.size > before.get(p.key, 0)]
                if offer.closed:
                    assert any(offer.closed in message for message in worse)
                    continue
                assert offer.change == after.total - report.total
                assert sorted(warning.message for warning in offer.warnings) == sorted(worse)
                assert offer.price is None or offer.price >= 0
                displaces = picker and (picker.room == 1 or after.unit(unit.id).strays() != unit.strays())
                if offer.price is not None and not displaces:  # A choice may also make other things cheaper.
                    assert offer.price == max(0, after.total - report.total)


def test_a_fix_does_what_its_button_says(game, faction):
    for seed in range(3):
        report = random_report(game, faction, seed)
        for advice in advise(report)[:4]:
            for fix in advice.fixes:
                after = afresh(report, apply(report, fix.action).roster)
                before = {problem.key: problem.size for problem in advice.problems}
                left = {problem.key: problem.size for problem in after.problems if problem.key in before}
                assert after.total - report.total == fix.change
                assert sum(left.values()) < sum(before.values())
                if not fix.but and not any(problem.suggestion for problem in advice.problems):
                    assert not after.worse_than(report)
