import pytest

from tests.builder.events.day import Day


@pytest.fixture
def day(alice):
    return Day(alice)
