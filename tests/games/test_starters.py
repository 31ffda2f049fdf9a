import pytest

from rosters.engine.smallest import smallest_limit
from rosters.lists import store
from rosters.lists.starters import MODEL_MADE, starters_of
from rosters.rulesets.games import library
from tests.helpers import every_faction

PRICED = [(game, faction) for game, faction in every_faction() if game != "dark-age"]


@pytest.mark.parametrize(("game", "faction"), PRICED)
def test_a_faction_has_a_legal_starter_at_each_usual_size_that_it_can_play(game, faction):
    catalogue = library()[game]
    reports = [store.report_of(one) for one in starters_of(catalogue, faction)]
    sizes = {report.roster.limit for report in reports}
    missing = catalogue.game.sizes.keys() - sizes
    assert all(size < smallest_limit(catalogue, catalogue.factions[faction]) for size in missing)
    for report in reports:
        assert (report.verdict, report.problems, report.notices) == ("legal", (), ()), report.title
        assert report.total >= 0.95 * report.roster.limit
        assert len({model.entry.name for model in report.root.models()}) <= 8
        assert MODEL_MADE in report.roster.notes


@pytest.mark.parametrize("game", library())
def test_a_game_says_how_each_faction_plays_and_which_to_begin_with(game):
    catalogue = library()[game]
    guides = [catalogue.guide.on(faction) for faction in catalogue.factions]
    assert all(guide.plays for guide in guides)
    assert 0 < sum(guide.first for guide in guides) < len(guides)


@pytest.mark.parametrize("game", library())
def test_every_stat_and_the_currency_has_its_meaning(game):
    spec, meanings = library()[game].game, library()[game].guide.meanings
    assert [name for name in (*spec.stats, *spec.weapon_stats, spec.currency) if not meanings[name].text] == []
