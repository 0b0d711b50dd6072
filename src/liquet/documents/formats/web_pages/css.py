"""How each element of a web page looks, by its own style and the page's style sheets. No other sheet is fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from lxml import etree
from tinycss2.color4 import parse_color

from liquet.documents.appearance import Appearance

Element = etree._Element

_BEARING = re.compile(
    r"display|visibility|opacity|color|background(?:-color|-image)?|font(?:-size)?|text-decoration(?:-line)?|clip"
    r"|vertical-align|position|overflow|(?:max-)?(?:height|width)|(?:margin-)?(?:left|top)|text-indent|mso-hide"
    r"|right|bottom|float|text-align|flex-direction"
)
_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
_POINTS = {"px": 0.75, "pt": 1, "": 0.75, "rem": 12, "mm": 2.83, "cm": 28.3, "in": 72, "pc": 12}
_BY_TAG = {"sup": {"vertical-align": "super"}}
_BY_TAG |= {tag: {"text-decoration": "line-through"} for tag in ("del", "s", "strike")}
_OFF_THE_PAGE = -700  # points


def looks_of(root: Element) -> Iterator[tuple[Element, Appearance, dict[str, str]]]:
    matcher = _matcher(root)
    has_other_sheets = root.find(".//link[@rel='stylesheet']") is not None
    waiting = [(cssselect2.ElementWrapper.from_html_root(root), Appearance(ink=None), False)]
    while waiting:
        wrapper, above, is_gone = waiting.pop()
        element = wrapper.etree_element
        style = _style(element, matcher.match(wrapper) if matcher else ())
        looks, is_gone = _applied(style, above), is_gone or _is_gone(style)
        if style.get("position") in ("absolute", "fixed") or (has_other_sheets and element.get("class")):
            looks = looks if looks.ground != above.ground else looks._replace(ground=None)  # anything may be behind it
        # Words are black by default, but on a dark page a sheet that is not at hand may say otherwise.
        yield (
            element,
            looks._replace(hidden=looks.hidden or is_gone, ink=looks.ink or (None if has_other_sheets else "black")),
            style,
        )
        waiting += [(child, looks, is_gone) for child in wrapper.iter_children()]


def _matcher(root: Element) -> Any:
    matcher, is_used = cssselect2.Matcher(), False
    sheets = (each.text or "" for each in root.iter("style") if "print" not in each.get("media", ""))
    for rule in _rules(tinycss2.parse_stylesheet("\n".join(sheets), True, True)):
        if declared := _declared(rule.content):
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declared)
                    is_used = True
    return matcher if is_used else None


def _rules(rules: list[Any]) -> Iterator[Any]:
    """Those for a screen of any size."""
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content and tinycss2.serialize(rule.prelude).strip() in ("screen", "all"):
            yield from (e for e in tinycss2.parse_rule_list(rule.content, True, True) if e.type == "qualified-rule")


def _declared(content: Any) -> list[tuple[bool, str, str]]:
    found = (each for each in tinycss2.parse_blocks_contents(content, True, True) if each.type == "declaration")
    bearing = (each for each in found if _BEARING.fullmatch(each.lower_name))
    return [(each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower()) for each in bearing]


def _style(element: Element, matches: Any) -> dict[str, str]:
    own = {"color": element.get("color") or element.get("text"), "background": element.get("bgcolor")}
    own["display"] = "none" if element.get("hidden") is not None else None
    style = _BY_TAG.get(str(element.tag), {}) | {name: value for name, value in own.items() if value}
    declared = [each for *_, pseudo, rule in matches if not pseudo for each in rule]
    declared += _declared(written) if (written := element.get("style")) else []
    return style | {name: value for _, name, value in sorted(declared, key=lambda each: each[0])}


def _applied(style: dict[str, str], above: Appearance) -> Appearance:
    if not style:
        return above
    ground, ink = style.get("background-color") or style.get("background", "none"), style.get("color", "inherit")
    size = points(
        style.get("font-size") or next(iter(re.findall(r"[\d.]+(?:p[xt]|r?em|%)|^0\b", style.get("font", ""))), ""),
        above.size,
    )
    is_pictured = re.search(r"url|gradient", f"{ground} {style.get('background-image')}")
    return Appearance(
        hidden={"visible": False, "hidden": True, "collapse": True}.get(style.get("visibility", ""), above.hidden)
        or _colour(ink, "") == "clear",
        struck=above.struck or "line-through" in f"{style.get('text-decoration')} {style.get('text-decoration-line')}",
        raised=above.raised or style.get("vertical-align") == "super",
        size=above.size if size is None else size,
        ink=_colour(ink, above.ink),
        ground=None if is_pictured else above.ground if _colour(ground, "clear") == "clear" else _colour(ground, None),
    )


def _is_gone(style: dict[str, str]) -> bool:
    """With all that is inside it."""

    def least(*names: str) -> float:
        return min((found for name in names if (found := points(style.get(name, ""), 12)) is not None), default=99)

    is_clipped = style.get("overflow") == "hidden" and least("height", "max-height", "width", "max-width") < 1
    is_away = least("left", "top", "margin-left", "margin-top", "text-indent") < _OFF_THE_PAGE
    is_cut_out = bool(re.fullmatch(r"rect\((?:[01](?:px)?[, ]*){4}\)", style.get("clip", "")))
    return style.get("display") == "none" or least("opacity") < 0.05 or is_clipped or is_away or is_cut_out


def points(written: str, inherited: float) -> float | None:
    if not (found := _LENGTH.fullmatch(written)):
        return None
    size = (_POINTS | {"em": inherited, "%": inherited / 100}).get(found[2])
    return None if size is None else float(found[1]) * size


def _colour(written: str, inherited: str | None) -> str | None:
    if written in ("inherit", "none", "currentcolor", "unset"):
        return inherited
    colour = parse_color(written) or parse_color(f"#{written}") or parse_color(next(iter(written.split()), ""))
    if not hasattr(colour, "alpha") or colour.space not in ("srgb", "hsl", "hwb"):
        return None
    parts = (round(255 * min(1, max(0, each or 0))) for each in colour.to("srgb").coordinates)
    return "clear" if colour.alpha < 0.05 else "#{:02x}{:02x}{:02x}".format(*parts) if colour.alpha > 0.9 else None
