"""At a club the laptop's address changes. Chromium takes every name under .localhost for this machine."""

import pytest
from playwright.sync_api import expect

from harness.server import Browser, Server
from tests.helpers import LEGION


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = Server(tmp_path_factory.mktemp("club"))
    site.env |= {"MUSTER_NETWORK_URL": at(site, "monday"), "MUSTER_LASTING_URL": at(site, "laptop")}
    with site:
        yield site


def at(site, name):
    return f"http://{name}.localhost:{site.port}"


def test_a_phone_keeps_its_rosters_when_the_address_changes(phone, server):
    made = Browser(server).store(LEGION + "Name: Vane\nSergeant")
    phone.goto(made["edit_url"])
    phone.wait_for_url(f"{at(server, 'laptop')}/r/{made['id']}/edit/")
    phone.goto(f"{at(server, 'laptop')}/r/{made['id']}/edit/links/")
    assert made["share_url"].startswith(at(server, "monday")) and made["share_url"] in phone.content()
    phone.goto(f"{at(server, 'friday')}/rosters/")
    expect(phone.get_by_role("link", name="Vane").first).to_be_visible()


@pytest.mark.parametrize(
    "answer", [{"body": "another site", "headers": {"Access-Control-Allow-Origin": "*"}}, {"status": 404}]
)
def test_a_phone_that_cannot_use_the_name_stays_and_is_told(phone, server, answer):
    phone.route("**/which-site", lambda route: route.fulfill(**answer))
    made = Browser(server).store(LEGION + "Sergeant")
    phone.goto(made["edit_url"])
    phone.wait_for_url(f"{at(server, 'monday')}/r/{made['id']}/edit/")
    phone.unroute("**/which-site")
    phone.goto(f"{at(server, 'monday')}/rosters/")
    expect(phone.get_by_role("link", name="keep a recovery code")).to_be_visible()
    assert not phone.locator("#lasting").count()
