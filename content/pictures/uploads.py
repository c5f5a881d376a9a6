"""Turning an uploaded file into a picture that is safe to show to a class."""

import warnings
from io import BytesIO
from typing import Any

from django.core.files import File
from django.utils.translation import gettext
from PIL import Image, ImageOps, UnidentifiedImageError

from content.errors import NotPossible

FORMATS = ("JPEG", "PNG", "WEBP")
MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 51  # a phone's "50 megapixel" camera makes slightly more than 50
MIN_SIDE = 200
MAX_SIDE = 1200
QUALITY = 85


def prepared(file: "File[Any]") -> bytes:
    """An upright, resized JPEG, made from the pixels alone. Raises NotPossible."""
    if file.size > MAX_MEGABYTES * 1024 * 1024:
        message = gettext("That file is larger than %(most)s MB. Save a smaller copy.")
        raise NotPossible(message % {"most": MAX_MEGABYTES})
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(file, formats=FORMATS)
        check_size(*image.size)  # from the header, before any pixel is unpacked
        pixels = flattened(image)
    except UnidentifiedImageError as error:
        raise NotPossible(gettext("That file is not a JPEG, PNG or WebP picture.")) from error
    except Image.DecompressionBombError as error:
        raise too_many_pixels() from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise NotPossible(gettext("That picture is damaged. Save it again and retry.")) from error
    saved = BytesIO()
    pixels.save(saved, "JPEG", quality=QUALITY, optimize=True)
    return saved.getvalue()


def too_many_pixels() -> NotPossible:
    message = gettext("That picture has more than %(most)s million pixels. Save a smaller copy.")
    return NotPossible(message % {"most": MAX_MEGAPIXELS})


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise too_many_pixels()
    if min(width, height) < MIN_SIDE:
        message = gettext(
            "That picture is %(width)s by %(height)s pixels. Each side needs at least %(least)s."
        )
        raise NotPossible(message % {"width": width, "height": height, "least": MIN_SIDE})


def flattened(image: Image.Image) -> Image.Image:
    """On a new white canvas, which inherits no metadata."""
    image.draft(None, (MAX_SIDE, MAX_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image, mask=image)
    return canvas
