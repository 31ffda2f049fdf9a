import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.databases import fresh_database
from harness.server import Browser, Server
from tests.browser.table import meet
from tests.helpers import LEGION

expect.set_options(timeout=20_000)

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One for all the browser tests, as each has a browser of its own and a start takes seconds."""
    with fresh_database() as url, Server(tmp_path_factory.mktemp("site"), DATABASE_URL=url) as running:
        yield running


# Playwright runs an event loop, beside which Django refuses to query; so it ends with each module.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("Browser tests need Chromium, and there is none on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def device(request, chromium, server):
    """Opens a page in a browser of its own. A script error or a broken security policy fails the test."""
    contexts, errors = [], []

    def open_page(width=360, height=740, **options):
        # Keeping a site's pages takes seconds, which only the tests of that pay.
        options["service_workers"] = "allow" if request.node.get_closest_marker("keeps") else "block"
        context = chromium.new_context(viewport={"width": width, "height": height}, base_url=server.url, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(device):
    return device()


@pytest.fixture
def stored(server):
    return lambda text: Browser(server).store(text)


@pytest.fixture
def table(phone, stored):
    def sit(text):
        phone.goto(stored(text)["share_url"] + "play/")
        return phone

    return sit


@pytest.fixture
def pair(device, stored):
    def sit(hers, his, scenario=None):
        ann, bo = device(), device()
        meet(ann, bo, stored(hers)["share_url"], his, scenario or (hers.startswith(LEGION) and "Open battle"))
        return ann, bo

    return sit
