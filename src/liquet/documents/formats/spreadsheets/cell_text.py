"""A spreadsheet's typed value as text that reads the same in every locale, with the unit that its format shows."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

_DURATIONS = ((3600, "hours"), (60, "minutes"), (1, "seconds"))
_SCALES = ("thousand", "million", "billion")


def cell_text(value: object, style: str = "") -> str:
    match value:
        case None:
            return ""
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float() | Decimal():
            return _number(value, style.partition(";")[0])
        case datetime():
            return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
        case date() | time():
            return value.isoformat()
        case timedelta():
            seconds = round(value.total_seconds())
            size, name = next(each for each in _DURATIONS if not seconds % each[0])
            return f"{seconds // size} {name}"
        case list() | tuple():
            return "; ".join(map(cell_text, value)) or "none"
        case _:
            return " ".join(str(value).split())


def _number(value: float | Decimal, style: str) -> str:
    number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)
    if not number.is_finite():
        return ""
    shown = "".join(
        map("".join, re.findall(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$£€¥])', style))
    ).strip(" -()")
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):
        number, shown = (number * 100).normalize(), "%"
    scale = ""
    if commas := re.search(r"[0#](,{1,3})(?![,0#?])", re.sub(r'"[^"]*"', '""', style)):  # each divides by a thousand
        number, scale = (number / 1000 ** len(commas[1])).normalize(), f" {_SCALES[len(commas[1]) - 1]}"
        shown = re.sub(r"(?i)(?<![a-z])(?:k|mn?|mm|bn?|'?000s?|thousand|million|billion)s?(?![a-z])", "", shown).strip()
    text = f"{number:f}"
    if re.fullmatch("0{2,}", style):
        return text.zfill(len(style))
    text += "0" * bool(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text))  # "1.234" is over a thousand in German
    text += scale
    return f"{shown}{text}" if shown in ("$", "£", "€", "¥") else f"{text} {shown}".strip()
