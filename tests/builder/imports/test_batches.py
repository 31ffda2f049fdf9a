"""A batch at an event's desk, and a list for the collection."""

from rosters.models import EventEntry, FrozenCopy, OwnedModel
from tests.builder.events.day import LEGAL, Day
from tests.forms import accept, review_of, undo
from tests.helpers import LEGION, text_of

BATCH = {"lists": f"Player: Ann\n{LEGAL}\n\n{LEGION}Limit: lots"}


def test_a_batch_is_shown_before_anyone_is_entered(alice):
    review = text_of(review_of(alice.post(Day(alice, "").desk, BATCH)))
    assert "Ann Legion of Mankind, 16 of 120 UC, legal" in review
    assert "The list cannot be used" in review
    assert not EventEntry.objects.exists()


def test_a_batch_that_is_sent_twice_adds_nobody(alice):
    day = Day(alice, "")
    day.add(**BATCH)
    assert "Nothing new" in day.add(**BATCH)
    assert EventEntry.objects.count() == 2


def test_a_batch_is_judged_at_the_limit_that_holds_when_it_is_accepted(alice):
    day = Day(alice, "")
    review = review_of(alice.post(day.desk, BATCH))
    day.edit(limit=10)
    assert "16 / 10 UC" in text_of(accept(review))


def test_a_batch_can_be_undone_until_its_players_are_paired(alice):
    day = Day(alice, "")
    undo(accept(alice.post(day.desk, BATCH)))
    assert EventEntry.objects.count() == FrozenCopy.objects.count() == 0
    done = accept(alice.post(day.desk, BATCH))
    day.pair()
    assert "has been paired" in text_of(undo(done))


def test_a_list_of_models_shows_what_it_replaces_and_can_be_undone(alice):
    url = "/collection/star-breach/legion-of-mankind/"
    alice.post(url, {"owned-private": 12, "painted-private": 8})
    review = review_of(alice.post(f"{url}list/", {"list": "1x Private"}))
    assert "1 owned, 1 painted (yours: 12 owned, 8 painted)" in text_of(review)
    undo(accept(review))
    assert list(OwnedModel.objects.values_list("owned", "painted")) == [(12, 8)]
