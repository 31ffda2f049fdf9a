import io
import re

import pytest
from django.test import Client

from builder.admin.tables import ADMINS, admin_url
from rosters.models import Event, EventEntry, Feedback, FrozenCopy, Owner, Photo, StoredRoster
from tests.forms import accept
from tests.helpers import LEGION, Saved, text_of
from tests.pictures import picture


@pytest.fixture
def staff(django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_user("keeper", is_staff=True))
    client.get("/rosters/")
    return client


def photograph(roster):
    return roster.client.post(
        f"{roster.edit_url}photo/{roster.id_of('Private')}/", {"file": io.BytesIO(picture((99, 99)))}
    )


@pytest.fixture
def links(warband):
    """One of every kind."""
    alice = warband.client
    photograph(warband)
    desk = alice.post("/events/", {"name": "<b>Clash</b>", "game": "star-breach"}).url
    accept(alice.post(desk, {"lists": warband.url}))
    alice.post("/cards/dark-age/share/")
    alice.post(f"/feedback/page/?page={warband.url}", {"words": "<b>Rude</b>"})
    return {
        "photo": f"/photos/{Photo.objects.get().pk}.jpg",
        "frozencopy": alice.post(f"{warband.url}freeze/").url,
        "battle": alice.post(f"{warband.url}battles/").url,
        "storedruleset": alice.post("/rulesets/", {"name": "Ours", "game": "dark-age"}).url,
        "club": alice.post("/clubs/", {"name": "Hall", "own_name": "Al"}).url,
        "cardset": re.search(r"/c/\w+/", alice.get("/cards/dark-age/").content.decode())[0],
        "event": desk,
        "storedroster": f"{warband.edit_url}?key={warband.stored.key}",
    }


def every_page():
    pages = ["/admin/", "/admin/disk/"]
    for model in ADMINS:
        one = admin_url(model.objects.order_by("pk").first())
        pages += [f"/admin/rosters/{model._meta.model_name}/", one, one.replace("change/", "history/")]
    return pages


def find(staff, link):
    return staff.post("/admin/find/", {"link": link}).url


def remove(staff, page):
    asked = page.replace("change/", "delete/")
    assert "cannot be undone" in text_of(staff.get(asked))
    assert staff.post(asked, {"post": "yes"}).status_code == 302


def test_only_staff_get_in(links, warband, stranger, django_user_model):
    player = Client()
    player.force_login(django_user_model.objects.create_user("bob"))
    deleting = admin_url(warband.stored).replace("change/", "delete/")
    for page in [*every_page(), "/admin/find/", deleting]:
        for ask in ("get", "post"):
            assert (
                getattr(stranger, ask)(page, {"post": "yes"}, follow=True).request["PATH_INFO"] == "/account/sign-in/"
            )
            assert getattr(player, ask)(page, {"post": "yes"}, follow=True).status_code == 404
    assert stranger.get(warband.url).status_code == 200


def test_every_page_opens_and_shows_no_key_and_no_markup_of_a_players(links, staff):
    keys = [thing.key for model in ADMINS if hasattr(model, "key") for thing in model.objects.all()]
    for page in every_page():
        response = staff.get(page)
        html = response.content.decode()
        assert response.status_code == 200 and "no-store" in response["Cache-Control"], page
        assert not any(key in html for key in keys) and not re.search("<b>(Clash|Rude)", html), page


def test_staff_edit_nothing(warband, staff):
    assert staff.post(admin_url(warband.stored), {"folder": "x"}).status_code == 403
    assert staff.get("/admin/rosters/storedroster/add/").status_code == 403


def test_anything_is_found_by_its_link_and_can_be_removed(links, staff, warband):
    for kind, link in links.items():
        page = find(staff, f" https://muster.example.org{link} ")
        assert page.startswith(f"/admin/rosters/{kind}/")
        remove(staff, page)
        assert warband.client.get(link).status_code == 404 and find(staff, link) == "/admin/"
    assert warband.client.post(f"{warband.edit_url}undelete/").status_code == 404


@pytest.mark.parametrize("link", ["", "nonsense", "a\0b", "(" * 9000, "/e/x/players/" + "9" * 50 + "/"])
def test_what_is_no_link_finds_nothing(staff, link):
    assert "Nothing on this site has that link" in text_of(staff.post("/admin/find/", {"link": link}, follow=True))


def test_a_removed_photo_leaves_every_page_and_cannot_come_back(links, staff, warband):
    archive = warband.client.get("/rosters/all.zip").content
    assert links["photo"] in staff.get(find(staff, links["frozencopy"])).content.decode()
    has_seen = {"If-None-Match": staff.get(links["photo"])["ETag"]}
    assert staff.get(links["photo"], headers=has_seen).status_code == 304
    remove(staff, find(staff, links["photo"]))
    assert "have removed that photo" in text_of(photograph(warband))
    accept(Client().post("/rosters/import/", {"file": io.BytesIO(archive)}))
    assert staff.get(links["photo"], headers=has_seen).status_code == 404
    assert b"DCTDecode" not in warband.client.get(f"{links['frozencopy']}cards.pdf").content
    assert b".jpg" in archive and b".jpg" not in warband.client.get("/rosters/all.zip").content


def test_a_visitors_things_go_together_and_nobody_elses(links, staff, warband, bob):
    remove(staff, admin_url(warband.stored.owner))
    assert {warband.client.get(link).status_code for link in links.values()} == {404}
    assert StoredRoster.objects.count() == 1 and not FrozenCopy.objects.exists()


def test_a_player_of_an_event_loses_their_name_and_keeps_their_row(links, staff):
    entry = EventEntry.objects.get()
    remove(staff, find(staff, entry.get_absolute_url()))
    assert Event.objects.get().entries.get().player == "A former player"


def test_an_account_is_found_by_its_name_and_staff_cannot_be_removed(staff):
    page = find(staff, "Keeper")
    assert page == admin_url(Owner.objects.get())
    assert staff.post(page.replace("change/", "delete/"), {"post": "yes"}).status_code == 403


def test_the_disk_page_names_who_stores_the_most(warband, staff):
    heavy = Saved(Client(), LEGION + "".join(f'Private "{"é" * 100}{number}"\n' for number in range(500)))
    first, second = staff.get("/admin/disk/").context["owners"]
    stored = heavy.stored.revisions.values_list("label", "made_by", "document", "receipt")
    assert admin_url(heavy.stored.owner) in first[0] and admin_url(warband.stored.owner) in second[0]
    assert first[1] == sum(len(text.encode()) for row in stored for text in row)


def test_a_report_leads_from_a_public_page_to_its_removal(warband, stranger, staff):
    form = re.search(r'href="([^"]+)">Report this', stranger.get(warband.url).content.decode())[1]
    assert stranger.post(form, {"words": "The name is abuse."}).url == warband.url
    assert "wait for you: 1" in text_of(staff.get("/admin/"))
    report = Feedback.objects.get()
    assert admin_url(warband.stored) in staff.get(admin_url(report)).content.decode()
    staff.post("/admin/rosters/feedback/", {"action": "mark_done", "_selected_action": report.pk})
    assert "wait for you: 0" in text_of(staff.get("/admin/"))


@pytest.mark.parametrize("page", ["//example.org/", "/", "/e/aaaaaaaaaaaaaaaa/player/key/", "javascript:alert(1)"])
def test_only_a_visitors_page_can_be_reported(stranger, page):
    assert stranger.get("/feedback/page/", {"page": page}).status_code == 404


def test_the_front_page_names_the_database_and_the_backups(staff, settings):
    words = text_of(staff.get("/admin/"))
    assert "Muster uses the" in words and f"Backups are made daily in {settings.BACKUP_DIR}" in words
