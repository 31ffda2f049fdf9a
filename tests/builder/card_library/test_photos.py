"""A photo of a stat card is read at the table and in print, and by nobody else unless it is shared."""

import io
from datetime import timedelta

import pypdfium2
import pytest
from django.utils import timezone
from PIL import Image

from rosters.models import CardChange, CardSet, Owner, Photo
from rosters.owners.pruning import prune
from tests.forms import accept, form_with
from tests.helpers import Saved, bring, sign_up, text_of

BROOD = "Game: Dark Age\nFaction: Brood\n"
NEW_CARD = "/cards/dark-age/card/"
OF_GRIST = f"{NEW_CARD}?faction=brood&model=grist"


def picture(colour="#00f", size=(2800, 2000)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    file.seek(0)
    return file


@pytest.fixture
def photo(alice):
    alice.post(NEW_CARD, {"name": "Grist", "points": 55, "stat-HP": 3, "file-front": picture()})
    return Photo.objects.get()


@pytest.fixture
def force(alice, photo):
    made = Saved(alice, BROOD)
    made.add("Grist")
    return made


def test_it_is_kept_whole_and_large_enough_to_read(photo):
    assert Image.open(io.BytesIO(photo.jpeg)).size == (1400, 1000)


def test_its_owner_reads_it_at_the_table(alice, force, photo):
    assert photo.pk in alice.get(f"{force.url}play/").text
    assert force.report.total == 55


def test_nobody_else_learns_of_it(alice, stranger, force, photo):
    frozen = alice.post(f"{force.url}freeze/").url
    alice.post("/cards/dark-age/share/")
    pages = [force.url + view for view in ("", "play/", "roster.json", "list.txt", "sheet/")]
    pages += [frozen, f"{frozen}roster.json", f"/api/v1/rosters/{force.id}", CardSet.objects.get().get_absolute_url()]
    assert [page for page in pages if photo.pk in stranger.get(page).text] == []
    accept(stranger.get(pages[-1]))
    assert "Grist" in text_of(stranger.get("/cards/dark-age/"))
    assert photo.pk not in stranger.get("/cards/dark-age/").text


def blue_share(pdf):
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=1).to_pil().convert("RGB")
    return sum(count for count, (red, _, blue) in page.getcolors(10**6) if blue > 240 and red < 20) / (178.6 * 249.4)


def test_it_fills_a_printed_card_of_its_owner_alone(alice, stranger, force):
    assert 0.85 < blue_share(alice.get(f"{force.url}cards.pdf?ink=saving").content) < 1
    assert blue_share(stranger.get(f"{force.url}cards.pdf").content) == 0


def test_it_is_shared_when_its_owner_says_so_and_outlasts_their_account(alice, stranger, photo):
    alice.post("/cards/dark-age/share/", {"with_photos": "on"})
    accept(stranger.get(CardSet.objects.get().get_absolute_url()))
    Owner.objects.order_by("pk").first().delete()
    prune(timezone.now() + timedelta(days=40))
    assert photo.pk in stranger.get("/cards/dark-age/").text
    assert Photo.objects.exists()


def test_a_force_does_not_differ_from_its_library_by_the_photo(alice, force):
    assert alice.get(force.edit_url).context["differing"] == []


@pytest.mark.parametrize("button", ["keep", "save"])
def test_a_forces_form_leaves_the_photo_that_it_showed(alice, force, photo, button):
    form_with(alice.get(f"{force.edit_url}card/?model=Grist"), "points").send(points="60", do=button)
    assert force.report.total == 60
    assert photo.pk in alice.get(f"{force.url}play/").text
    assert photo.pk not in alice.get(f"{force.url}roster.json").text


@pytest.mark.parametrize("button", ["keep", "save"])
@pytest.mark.parametrize(("game", "model"), [("Dark Age", "Grist"), ("Dark Age 2017", "Grist")])
def test_a_photo_from_a_forces_form_goes_to_the_library(alice, button, game, model):
    force = Saved(alice, f"Game: {game}\nFaction: Brood\n{model}")
    photo_id = alice.post(f"/cards/{force.report.roster.game}/photo/", {"file": picture()}).text
    form = form_with(alice.get(f"{force.edit_url}card/?model={model}"), "points")
    form.send(**{"stat-HP": "3", "photo-front": photo_id, "do": button})
    table = alice.get(f"{force.url}play/").text
    assert photo_id in table
    assert "<small>/3</small>" in table


def test_taking_it_off_can_be_undone(alice, photo):
    form_with(alice.get(OF_GRIST), "points").send(**{"photo-front": ""})
    assert photo.pk not in alice.get("/cards/dark-age/").text
    prune(timezone.now() + timedelta(days=40))
    alice.post(f"/cards/dark-age/history/{CardChange.objects.latest('pk').step}/take-back/")
    assert photo.pk in alice.get("/cards/dark-age/").text
    assert Photo.objects.exists()


def test_a_form_that_was_opened_before_the_photo_came_does_not_remove_it(alice, photo):
    early, late = (form_with(alice.get(OF_GRIST), "points") for _ in range(2))
    back = alice.post("/cards/dark-age/photo/", {"file": picture("red")}).text
    late.send(**{"photo-back": back})
    early.send(points="70")
    assert back in alice.get("/cards/dark-age/").text


def test_one_that_no_card_took_is_deleted(alice):
    alice.post("/cards/dark-age/photo/", {"file": picture()})
    prune(timezone.now() + timedelta(days=40))
    assert not Photo.objects.exists()


def test_a_download_carries_it_to_another_site(alice, stranger, photo):
    archive = alice.get("/rosters/all.zip").content
    Photo.objects.all().delete()
    accept(bring(stranger, archive))
    prune(timezone.now() + timedelta(days=40))
    assert photo.pk in stranger.get("/cards/dark-age/").text
    assert bytes(Photo.objects.get().jpeg) == bytes(photo.jpeg)


def test_it_comes_along_to_an_account(alice, photo):
    accept(sign_up(alice), everything=True)
    assert photo.libraries.exclude(user=None).exists()


def test_the_form_names_the_abilities_that_bind_the_faction(alice):
    binding = {entry.name for entry in alice.get(f"{NEW_CARD}?faction=core").context["form"].binding}
    assert {"Animosity", "Gamma Program", "Menial", "Upgrade"} <= binding
    assert "Never Panic" not in binding
