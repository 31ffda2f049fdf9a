"""Turns a camera's picture into a small JPEG with no metadata."""

import hashlib
import io
from collections.abc import Callable

from PIL import Image, ImageOps

from rosters.engine.roster import RosterError

FORMATS = ("JPEG", "PNG", "WEBP")
MOST_PIXELS = 16_000_000
SIDE = 600
MOST_BYTES = 70_000
CARD_SIDE = 1400  # The longer one. That is 400 dots to an inch of a card, so its small print can be read.
CARD_BYTES = 250_000
UNREADABLE = "That file is not a JPEG, PNG or WebP picture, or it is damaged."


def digest(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:24]


def middle_square(image: Image.Image) -> Image.Image:
    side = min(SIDE, *image.size)
    return ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS)


def whole(image: Image.Image) -> Image.Image:
    side = min(CARD_SIDE, max(image.size))
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def of_a_miniature(sent: bytes) -> bytes:
    return shrunk(sent, middle_square, SIDE, MOST_BYTES)


def of_a_card(sent: bytes) -> bytes:
    return shrunk(sent, whole, CARD_SIDE, CARD_BYTES)


def shrunk(sent: bytes, cut: Callable[[Image.Image], Image.Image], side: int, most_bytes: int) -> bytes:
    try:
        with Image.open(io.BytesIO(sent), formats=FORMATS) as image:
            if (pixels := image.width * image.height) > MOST_PIXELS:
                raise RosterError(f"That picture has {pixels:,} pixels. The limit is {MOST_PIXELS:,}.")
            image.draft("RGB", (side, side))
            ImageOps.exif_transpose(image, in_place=True)
            small = cut(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise RosterError(f"That picture has too many pixels. The limit is {MOST_PIXELS:,}.") from None
    except RosterError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise RosterError(UNREADABLE) from None
    plain = Image.new("RGB", small.size, "white")  # A new image carries nothing of the camera's.
    plain.paste(small, mask=small)
    for quality in (82, 70, 55, 40, 20, 5):
        output = io.BytesIO()
        plain.save(output, "JPEG", quality=quality, optimize=True)
        if output.tell() <= most_bytes:
            break
    return output.getvalue()


def check_stored(jpeg: bytes) -> None:
    """For a photo from a download, which keeps its bytes and so its id."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            is_ours = len(jpeg) <= CARD_BYTES and image.mode == "RGB" and max(image.size) <= CARD_SIDE
            if is_ours and not image.getexif():
                image.load()
                return
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        pass
    raise RosterError("It is not a photo that Muster stored.")
