import io
import re
import zipfile

from PIL import Image
from pypdf import PdfReader

from tests.helpers import LEGION, Saved, text_of


def test_only_the_chosen_cards_are_printed_and_the_choice_is_not_remembered(warband):
    def printed(query=None):
        page = PdfReader(io.BytesIO(warband.client.get(f"{warband.url}cards.pdf", query).content)).pages[0]
        return page.extract_text().replace(" ", "")  # An old pypdf reads kerning as a space.

    chosen = {"only": [warband.id_of("Corporal"), warband.id_of("Private")]}
    assert warband.client.get(f"{warband.url}cards/", chosen).content.count(b"data:image/png") == 2
    assert "Corporal" in printed(chosen) and "Private" in printed(chosen) and "Sergeant" not in printed(chosen)
    assert "Sergeant" in printed()
    assert "Choose again" in text_of(warband.client.get(f"{warband.url}cards.pdf", {"only": "gone"}))
    assert warband.client.get(f"{warband.url}cards/", {"only": "gone"}).status_code == 200


def test_a_deck_for_tabletop_simulator(alice):
    roster = Saved(alice, LEGION + "Limit: 900\nSergeant: Bolt Rifle\n70x Private: Bolt Rifle")
    deck = zipfile.ZipFile(io.BytesIO(alice.get(f"{roster.url}deck.zip", {"each": "model"}).content))
    names = ["faces-1-width-10-height-7-number-69.png", "faces-2-width-3-height-2-number-3.png", "back.png"]
    assert deck.namelist() == [*names, "how-to-import.txt"]
    full, rest, back = (Image.open(deck.open(name)).convert("RGB") for name in names)
    assert full.size == (10 * back.width, 7 * back.height) and max(full.size) <= 4096
    assert rest.crop((2 * back.width, back.height, *rest.size)).tobytes() == back.tobytes()


def test_a_share_link_unfurls_with_a_picture_that_follows_the_list(warband, stranger):
    def picture():
        page = stranger.get(warband.url).content.decode()
        url = re.search(r'property="og:image" content="([^"]+)"', page)[1]
        return url, stranger.get(url).content

    before = picture()
    warband.add("Medic")
    after = picture()
    assert Image.open(io.BytesIO(after[1])).size == (1200, 630) and before[0] != after[0] and before[1] != after[1]
