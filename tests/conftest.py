import os
import re
import shutil
from unittest import mock

import pytest
from django.core.cache import cache
from django.template.backends import jinja2
from django.test import Client
from django.test.signals import template_rendered
from hypothesis import HealthCheck, settings

from builder.common import allowances
from harness.databases import fresh_database
from harness.server import Server
from rosters.rulesets.games import library
from tests.helpers import LEGION, TESTS, Saved

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

WARBAND = LEGION + "Name: Vane's Irregulars\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle\nPrivate: Bolt Rifle\n"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.is_relative_to(TESTS / "browser"):
            item.add_marker("sweep")
    if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("postgres")])
        items[:] = [item for item in items if not item.get_closest_marker("postgres")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails: {report.longrepr}"
    return report


@pytest.fixture
def alice(db):
    return Client()


@pytest.fixture
def bob(db):
    """Another user, with a roster of his own."""
    client = Client()
    Saved(client, WARBAND)
    return client


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture
def warband(alice):
    """Alice's, at 22 UC."""
    return Saved(alice, WARBAND)


@pytest.fixture
def errata(settings, tmp_path):
    """Rewrites a part of a Star Breach fixture, as an operator would."""
    folder = tmp_path / "games"
    shutil.copytree(settings.GAME_FOLDERS[0] / "star-breach", folder / "star-breach")

    def rewrite(old, new, file="factions/legion-of-mankind.yaml"):
        path = folder / "star-breach" / file
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        settings.GAME_FOLDERS = [folder]
        library.cache_clear()

    yield rewrite
    library.cache_clear()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The real server, on a database of its own."""
    with fresh_database() as url, Server(tmp_path_factory.mktemp("site"), DATABASE_URL=url) as running:
        yield running


@pytest.fixture
def pond(tmp_path):
    """The folder of the manual's small game."""
    page = (TESTS.parent / "docs/fixtures.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```yaml\n# (\S+yaml)\n(.*?)```", page, re.S):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path / "pond-wars"


@pytest.fixture(autouse=True, scope="session")
def contexts_for_the_client():
    """Django tells its test client of a template's context only for its own engine."""
    render = jinja2.Template.render

    def telling(self, context=None, request=None):
        template_rendered.send(sender=self, template=self.template, context=context)
        return render(self, context, request)

    with mock.patch.object(jinja2.Template, "render", telling):
        yield


@pytest.fixture(autouse=True)
def no_request_is_slow(monkeypatch):
    """Or else a busy machine would add queries to some."""
    monkeypatch.setattr(allowances, "SLOW", 600)
    cache.clear()
