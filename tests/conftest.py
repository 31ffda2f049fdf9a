import os
import shutil

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from bench.databases import fresh_database
from bench.server import Server
from factions.library import library
from tests.helpers import LEGION, Saved

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

WARBAND = LEGION + "Name: Vane's Irregulars\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle\nPrivate: Bolt Rifle\n"


def pytest_collection_modifyitems(config, items):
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
