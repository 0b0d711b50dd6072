"""Which words a tick box belongs to."""

import re

BOX = re.compile(r"(?P<ticked>[☒☑✅⊠■◉]|\[ ?[xX✓✔] ?\]|\([xX]\))|[☐□❏○◯]|\[ ?\]|\( \)")
_INSTRUCTION = re.compile(r"\(.*\)|.*[:?]")  # such as "(tick one)", which is no option


def ticked_spans(text: str) -> list[tuple[int, int]] | None:
    """Of "☒ Road ☐ Rail" or "Road ☒ Rail ☐", where the "Road" is. None for "Road ☒ Rail ☐ Air", which may be either."""
    boxes = list(BOX.finditer(text))
    edges = [0, *(edge for box in boxes for edge in box.span()), len(text)]
    between = list(zip(edges[::2], edges[1::2], strict=True))
    first, last = (text[start:end].strip(" ,;.") for start, end in (between[0], between[-1]))
    if first and last:
        first, last = ("" if _INSTRUCTION.fullmatch(each) else each for each in (first, last))
        if bool(first) == bool(last) and any(each["ticked"] for each in boxes):
            return None
    options = between[:-1] if first else between[1:]
    return [option for box, option in zip(boxes, options, strict=True) if box["ticked"]]


def has_a_stray_tick(text: str) -> bool:
    """One that may belong to the words on either side. A lone "(x)" is the tenth item of a list."""
    return bool(BOX.search(text)) and ticked_spans(text) is None and BOX.findall(text) != ["(x)"]
