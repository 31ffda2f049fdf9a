"""Turns a camera's picture into a small square JPEG with no metadata."""

import hashlib
import io

from PIL import Image, ImageOps

from rosters.engine.roster import RosterError

FORMATS = ("JPEG", "PNG", "WEBP")
MOST_PIXELS = 16_000_000
SIDE = 600
MOST_BYTES = 70_000
UNREADABLE = "That file is not a JPEG, PNG or WebP picture, or it is damaged."


def digest(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:24]


def middle_square(sent: bytes) -> Image.Image:
    with Image.open(io.BytesIO(sent), formats=FORMATS) as image:
        if (pixels := image.width * image.height) > MOST_PIXELS:
            raise RosterError(f"That picture has {pixels:,} pixels; the most is {MOST_PIXELS:,}.")
        image.draft("RGB", (SIDE, SIDE))
        side = min(SIDE, *image.size)
        ImageOps.exif_transpose(image, in_place=True)
        return ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS).convert("RGBA")


def shrunk(sent: bytes) -> bytes:
    try:
        square = middle_square(sent)
    except Image.DecompressionBombError:
        raise RosterError(f"That picture has too many pixels; the most is {MOST_PIXELS:,}.") from None
    except RosterError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise RosterError(UNREADABLE) from None
    plain = Image.new("RGB", square.size, "white")  # A new image carries nothing of the camera's.
    plain.paste(square, mask=square)
    for quality in (82, 70, 55, 40, 20, 5):
        output = io.BytesIO()
        plain.save(output, "JPEG", quality=quality, optimize=True)
        if output.tell() <= MOST_BYTES:
            break
    return output.getvalue()


def check_stored(jpeg: bytes) -> None:
    """For a photo from a download, which keeps its bytes and so its id."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            is_ours = len(jpeg) <= MOST_BYTES and image.mode == "RGB" and image.width == image.height <= SIDE
            if is_ours and not image.getexif():
                image.load()
                return
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        pass
    raise RosterError("It is not a photo that Muster stored.")
