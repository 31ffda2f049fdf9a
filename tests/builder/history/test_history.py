from rosters.lists import store
from tests.helpers import text_of


def test_a_version_shows_what_restoring_it_would_change_and_changes_nothing(warband):
    warband.do(f"choose|{warband.id_of('Private')}|legion-of-mankind/jetpack")
    warband.add("Medic")
    page = text_of(warband.client.get(f"{warband.edit_url}history/1/"))
    assert "Bring back Private: Bolt Rifle Remove Private: Bolt Rifle, Jetpack Remove Medic Restore" in page
    assert "22 / 120 UC" in page and warband.stored.version == 3
    assert warband.client.get(f"{warband.edit_url}history/4/").status_code == 404


def test_a_named_version_outlasts_the_pruning(warband, monkeypatch):
    monkeypatch.setattr(store, "REVISIONS_KEPT", 2)
    monkeypatch.setattr(store, "PRUNE_EVERY", 1)
    warband.client.post(f"{warband.edit_url}history/1/", {"name": " <Club night> "})
    for _ in range(4):
        warband.add("Private")
    assert [revision.number for revision in warband.stored.revisions.order_by("number")] == [1, 4, 5]
    assert "Named versions <Club night>" in text_of(warband.client.get(f"{warband.edit_url}history/"))
    warband.do("restore|roster|1")
    assert warband.report.total == 22


def test_names_have_limits(warband, monkeypatch):
    monkeypatch.setattr(store, "NAMED_REVISIONS", 1)
    warband.add("Private")

    def name(number, text):
        return warband.client.post(f"{warband.edit_url}history/{number}/", {"name": text}).status_code

    assert [name(1, "x" * 121), name(1, "A"), name(2, "B"), name(1, "C"), name(1, ""), name(2, "B")] == [
        400,
        302,
        400,
        302,
        302,
        302,
    ]
