"""Dark words on a dark ground, which is how a word processor or a web page redacts."""

import re
from contextlib import suppress

_DARK = 50  # of 255


def is_blacked_out(ink: str | None, ground: str | None) -> bool:
    """Colours are as CSS or an office file writes them. With no `ink`, the words are black."""
    return bool(ground and is_dark(ground) and is_dark(ink or "black"))


def is_dark(colour: str) -> bool:
    from PIL.ImageColor import getrgb

    with suppress(ValueError):
        red, green, blue, *opacity = getrgb("#" * bool(re.fullmatch(r"(?i)[\da-f]{6}", colour)) + colour)
        return max(red, green, blue) < _DARK and min(opacity, default=255) > 255 - _DARK
    return False
