"""Each kind of QR code, read back from its picture as a phone would."""

import base64
import io

import pypdfium2
import pytest
import typst
import zxingcpp
from PIL import Image

from rosters.models import EventEntry

SITE = "http://testserver"


def scanned(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def from_svg(response):
    page = b'#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg), format: "svg")'
    return scanned(
        Image.open(io.BytesIO(typst.compile(page, format="png", sys_inputs={"svg": response.content.decode()})))
    )


def from_pdf(response):
    return [text for page in pypdfium2.PdfDocument(response.content) for text in scanned(page.render(scale=4).to_pil())]


@pytest.fixture(params=["live", "frozen"])
def home(request, warband):
    return warband.url if request.param == "live" else warband.client.post(f"{warband.url}freeze/").url


def test_a_rosters_codes(alice, home):
    assert from_svg(alice.get(f"{home}qr.svg")) == [SITE + home]
    assert from_pdf(alice.get(f"{home}sheet.pdf")) == from_pdf(alice.get(f"{home}cards.pdf")) == [SITE + home]
    preview = base64.b64decode(alice.get(f"{home}cards/").context["pictures"][0])
    assert scanned(Image.open(io.BytesIO(preview))) == [SITE + home]


def test_an_events_codes(warband, alice):
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    event = desk.removesuffix("desk/")
    for name in ("Ann", "Bo"):
        alice.post(event, {"player": name, "roster": warband.url})
    receipts = [f"{SITE}/f/{entry.lists.get().copy_id}/" for entry in EventEntry.objects.order_by("pk")]
    assert from_svg(alice.get(f"{event}qr.svg")) == [SITE + event]
    assert from_pdf(alice.get(f"{desk}sheets.pdf")) == receipts
