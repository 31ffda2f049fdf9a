import io
import random
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image
from pypdf import PdfReader

from builder.backups.backup import read_backup, write_backup
from rosters.models import Photo, StoredRoster
from rosters.owners.pruning import prune
from rosters.photos import store as photo_store
from tests.forms import accept
from tests.helpers import LEGION, Saved, bring, named, text_of
from tests.pictures import picture

GPS, ORIENTATION, MAKE = 0x8825, 0x0112, 0x010F


def give(roster, content, name="Private", **form):
    file = SimpleUploadedFile("IMG_1.jpg", content)
    return roster.client.post(f"{roster.edit_url}photo/{roster.id_of(name)}/", {"file": file} | form)


def url_of(roster, name="Private"):
    return f"/photos/{named(roster.report, name).selection.photo}.jpg"


def test_a_photo_is_turned_upright_shrunk_and_stripped(warband, stranger):
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKE], exif[GPS] = 6, "Phonemaker", {1: "N"}
    give(warband, picture(exif=exif, comment=b"At home"))
    jpeg = stranger.get(url_of(warband)).content
    image = Image.open(io.BytesIO(jpeg))
    assert image.size == (600, 600) and not image.getexif() and b"Phonemaker" not in jpeg and b"At home" not in jpeg
    assert image.getpixel((550, 50))[0] > 200 and image.getpixel((50, 550))[2] > 200  # The left half is now on top.


def test_even_noise_fits_the_limit_on_bytes(warband):
    output = io.BytesIO()
    Image.frombytes("RGB", (600, 600), random.Random(1).randbytes(600 * 600 * 3)).save(output, "PNG")
    give(warband, output.getvalue())
    assert len(Photo.objects.get().jpeg) <= 70_000


def test_it_shows_in_the_editor_on_the_share_page_and_on_its_card_and_undo_takes_it_back(warband, stranger):
    give(warband, picture(form="WEBP"))
    url = url_of(warband).encode()
    assert url in warband.client.get(warband.edit_url).content and url in stranger.get(warband.url).content
    pdf = stranger.get(f"{warband.url}cards.pdf").content
    assert [image.image.size for image in PdfReader(io.BytesIO(pdf)).pages[0].images] == [(600, 600)]
    warband.do("undo")
    assert url not in stranger.get(warband.url).content


@pytest.mark.parametrize(("scope", "count"), [("all", 3), ("one", 1)])
def test_for_a_row_or_for_one_of_it(alice, scope, count):
    roster = Saved(alice, LEGION + "3x Private: Bolt Rifle")
    give(roster, picture(), scope=scope)
    assert sum(bool(unit.photo) for unit in roster.report.roster.units) == count


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"<svg onload=alert(1)>", "not a JPEG, PNG or WebP"),
        (lambda: picture()[:2000], "damaged"),
        (lambda: picture(form="GIF"), "not a JPEG, PNG or WebP"),
        (lambda: picture((4001, 4000), "PNG"), "16,004,000 pixels. The limit is 16,000,000"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(warband, content, words):
    response = give(warband, content())
    assert (response.status_code, warband.stored.version, Photo.objects.count()) == (400, 1, 0)
    assert words in text_of(response)


def test_a_roster_has_only_so_many(warband, monkeypatch):
    monkeypatch.setattr(photo_store, "IN_A_ROSTER", 1)
    monkeypatch.setattr(photo_store, "WITH_HISTORY", 2)
    assert [give(warband, picture(colour=colour)).status_code for colour in ("red", "green", "white")] == [302] * 3
    assert "This would make 2." in text_of(give(warband, picture(), "Sergeant"))
    assert warband.stored.photos.count() == 2


def test_the_operator_can_switch_photos_off(warband, settings):
    give(warband, picture())
    settings.PHOTOS = False
    assert give(warband, picture(colour="green")).status_code == warband.client.get(url_of(warband)).status_code == 404
    assert b"photo/" not in warband.client.get(warband.edit_url).content
    assert b"/photos/" not in warband.client.get(warband.url).content


def test_it_stays_while_a_copy_shows_it_and_then_goes(warband, stranger):
    give(warband, picture())
    url, frozen = url_of(warband), warband.client.post(f"{warband.url}freeze/").url
    stranger.post(f"{warband.url}copy/")
    later = timezone.now() + timedelta(hours=2)
    for let_go in (
        warband.stored.delete,
        StoredRoster.objects.all().delete,
        lambda: warband.client.post(f"{frozen}delete/"),
    ):
        assert stranger.get(url).status_code == 200
        let_go()
        prune(later)
    assert stranger.get(url).status_code == 404


def test_it_travels_in_a_download(warband, stranger):
    give(warband, picture())
    url, download = url_of(warband), warband.client.get("/rosters/all.zip").content
    jpeg = stranger.get(url).content
    Photo.objects.all().delete()
    page = accept(bring(stranger, download))
    assert "Not imported" not in text_of(page) and stranger.get(url).content == jpeg
    assert Photo.objects.get().rosters.count() == 1


@pytest.mark.django_db(transaction=True)
def test_it_travels_in_a_backup(warband, tmp_path):
    give(warband, picture())
    jpeg = warband.client.get(url_of(warband)).content
    write_backup(tmp_path / "site.backup")
    read_backup(tmp_path / "site.backup", overwrite=True)
    assert bytes(warband.stored.photos.get().jpeg) == jpeg


def test_the_history_says_that_a_photo_would_go(warband):
    give(warband, picture())
    assert "if you restore it Remove the photo of Private Restore" in text_of(
        warband.client.get(f"{warband.edit_url}history/1/")
    )


def test_a_named_version_keeps_its_photo_through_later_ones_and_a_download(warband, stranger, monkeypatch):
    monkeypatch.setattr(photo_store, "WITH_HISTORY", 2)
    give(warband, picture(colour="red"))
    first = url_of(warband)
    warband.client.post(f"{warband.edit_url}history/2/", {"name": "Painted red"})
    for colour in ("green", "white", "yellow"):
        give(warband, picture(colour=colour))
    download = warband.client.get("/rosters/all.zip").content
    StoredRoster.objects.all().delete()
    Photo.objects.all().delete()
    accept(bring(stranger, download))
    prune(timezone.now() + timedelta(days=1))
    assert stranger.get(first).status_code == 200
