"""Words from a picture, with RapidOCR. Its models come inside the package, so nothing is downloaded."""

import os
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from liquet.extras import installed

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Seen:
    text: str
    corners: tuple[Point, ...]  # clockwise from the top left, in pixels
    confidence: float


def available() -> bool:
    return installed("ocr")


def recognise(picture: "Image") -> list[Seen]:
    found = _engine()(picture.convert("RGB"), use_cls=False, text_score=0)
    if getattr(found, "txts", None) is None:
        return []
    return [
        Seen(text.strip(), tuple((float(x), float(y)) for x, y in box), float(score))
        for text, box, score in zip(found.txts, found.boxes, found.scores, strict=True)
        if text.strip()
    ]


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": 2600})
