import re

import pytest

from tests.helpers import Saved, text_of

GRIST = "Game: Dark Age\nFaction: Brood\nGrist"
FREE = re.compile(r"(?<![0-9,])0 (points|/|→)")


@pytest.mark.parametrize(
    "page", ["", "edit/", "sheet/", "edit/history/", "edit/variants/", "edit/finish/", "edit/rules/?to=book"]
)
def test_an_unpriced_model_is_never_said_to_cost_nothing(alice, page):
    assert not FREE.search(text_of(alice.get(Saved(alice, GRIST).url + page)))


def test_a_stated_total_is_not_compared_with_a_price_that_is_not_known(alice):
    page = text_of(alice.post("/paste/", {"list": f"{GRIST}\nTotal: 55 points"}, follow=True))
    assert "It says 55. The list has models whose price is not known." in page


def test_the_home_pages_example_adds_up(client):
    sample = client.get("/").content.decode().split('class="sample"')[1].split("</ul>")[0]
    rows = re.findall(r"<li><span>(?:([0-9]+)x )?[^<]*</span> <span class=.quiet.>([0-9]+)( each)?<", sample)
    assert sum(int(cost) * (int(count) if each else 1) for count, cost, each in rows) == 118
