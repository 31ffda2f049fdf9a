import pytest

from tests.builder.campaigns.season import Season


@pytest.fixture
def season(alice):
    """Each of A and B starts with 100 UC, and has spent 16. A win pays 14, a draw 12 and a loss 10."""
    return Season(alice)
