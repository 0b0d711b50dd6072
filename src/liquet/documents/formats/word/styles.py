"""What a Word file's styles and numbering make of a run or a paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from liquet.documents.appearance import Appearance
from liquet.documents.zip_package import Package, attribute, local

Element = etree._Element

# Adobe's Symbol font, from the space on.
_SYMBOL = dict(
    enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}~", 32)
)
_SYMBOL |= dict(enumerate("€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 160))
_DINGBATS = dict.fromkeys((0xFE, 0xFD, 0x78, 0x52, 0x54), "☒") | dict.fromkeys((0xA8, 0x6F, 0x71, 0xA3, 0x72), "☐")
_DINGBATS |= {0xFC: "✓", 0x50: "✓", 0xB7: "•", 0xA7: "•", 0x20: " "}
_ROMAN = list(zip((100, 90, 50, 40, 10, 9, 5, 4, 1), "c xc l xl x ix v iv i".split(), strict=True))  # noqa: SIM905
_DEEPEST = 20  # styles that are based on one another


def symbol(font: str, code: int) -> str:
    """One that is not known is marked, so that no figure loses its sign in silence."""
    return (_SYMBOL if font == "Symbol" else _DINGBATS).get(code & 0xFF, "\ufffd")


class Styles:
    def __init__(self, package: Package) -> None:
        styles, numbering = (
            package.xml(name) if name in package.names else etree.Element("none")
            for name in ("word/styles.xml", "word/numbering.xml")
        )
        self._styles = {attribute(each, "styleId"): each for each in styles.iterfind("{*}style")}
        usual = (
            e for e in self._styles.values() if attribute(e, "default") == "1" and attribute(e, "type") == "paragraph"
        )
        self._usual, self._defaults = (
            attribute(next(usual, None), "styleId"),
            styles.find("{*}docDefaults/{*}rPrDefault"),
        )
        self._lists = {attribute(each, "numId"): each for each in numbering.iterfind("{*}num")}
        self._kinds = {attribute(each, "abstractNumId"): each for each in numbering.iterfind("{*}abstractNum")}
        self._counts: dict[object, dict[int, int]] = defaultdict(dict)
        self._begun: set[str] = set()

    def shown(self, run: Element, text: str) -> str:
        owners = [*self._owners(run), *self._based_on(self._style_of(next(run.iterancestors("{*}p"), None)))]
        owners += [self._defaults] if self._defaults is not None else []
        own = {local(each): each for owner in reversed(owners) for each in owner.iterfind("{*}rPr/*")}
        if attribute(own.get("rFonts"), "ascii") == "Symbol":
            text = "".join(
                symbol("Symbol", ord(e)) if " " < e < "\u0100" or "\uf000" < e < "\uf100" else e for e in text
            )

        def value(name: str) -> str:
            return attribute(own[name], "val") or "on" if name in own else "off"

        def is_on(*names: str) -> bool:
            return any(value(each) not in ("0", "false", "off", "none", "auto") for each in names)

        ground = value("highlight") if is_on("highlight") else self._ground(run, own.get("shd"))
        # Word turns words of no stated colour white on dark shading, but not under its highlighter.
        ink = value("color") if is_on("color") else "black" if is_on("highlight") else None
        size = int(value("sz")) / 2 if value("sz").isdecimal() else 12
        is_raised = value("vertAlign") == "superscript" or bool(re.fullmatch(r"[4-9]|\d\d", value("position")))
        return Appearance(
            is_on("vanish", "specVanish"), is_on("strike", "dstrike"), is_raised, size, ink, ground
        ).shown(text)

    def number_of(self, paragraph: Element) -> str | None:
        """What Word puts before it: "2.1", "(a)" or a dash. Call it once for each paragraph, in order."""
        owners = [paragraph, *self._based_on(self._style_of(paragraph))]
        settings = [each for owner in owners for each in owner.iterfind("{*}pPr/{*}numPr/*")]
        own_values = {local(each): attribute(each, "val") or "0" for each in reversed(settings)}
        name, depth = own_values.get("numId", "0"), own_values.get("ilvl", "0")
        if name == "0":
            return None
        own = self._lists.get(name, etree.Element("none"))
        kind = self._kinds.get(attribute(own.find("{*}abstractNumId"), "val"), own)
        levels = {attribute(e, "ilvl"): e for e in (*kind.iterfind("{*}lvl"), *own.iterfind("{*}lvlOverride/{*}lvl"))}

        def setting(level: object, key: str) -> str:
            return attribute(levels[str(level)].find(f"{{*}}{key}"), "val") or "" if str(level) in levels else ""

        if setting(depth, "numFmt") in ("", "bullet") or not depth.isdecimal():
            return "-"
        counts, level = self._counts[kind], int(depth)
        for restart in own.iterfind("{*}lvlOverride/{*}startOverride") if name not in self._begun else ():
            counts[int(attribute(restart.getparent(), "ilvl") or 0)] = int(attribute(restart, "val") or 1) - 1
        self._begun.add(name)
        counts[level] = counts.get(level, int(setting(level, "start") or 1) - 1) + 1
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]

        def numbered(mark: re.Match[str]) -> str:
            at = int(mark[1]) - 1
            return written_number(counts.get(at, int(setting(at, "start") or 1)), setting(at, "numFmt"))

        return re.sub(r"%(\d)", numbered, setting(level, "lvlText")) or None

    def _owners(self, run: Element) -> Iterator[Element]:
        yield run
        yield from self._based_on(attribute(run.find("{*}rPr/{*}rStyle"), "val"))

    def _style_of(self, paragraph: Element | None) -> str | None:
        return attribute(None if paragraph is None else paragraph.find("{*}pPr/{*}pStyle"), "val") or self._usual

    def _based_on(self, name: str | None) -> Iterator[Element]:
        for _ in range(_DEEPEST):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = attribute(style.find("{*}basedOn"), "val")

    def _ground(self, run: Element, own: Element | None) -> str | None:
        """None in a text box or a table whose style shades it, where anything may be behind the words."""
        shadings = [own]
        for holder in run.iterancestors("{*}p", "{*}tc", "{*}tbl", "{*}txbxContent"):
            shadings.append(holder.find(f"{{*}}{local(holder)}Pr/{{*}}shd"))
            if local(holder) == "p":
                shadings += [each.find("{*}pPr/{*}shd") for each in self._based_on(self._style_of(holder))]
            if ground := next(filter(None, map(_fill, shadings)), None):
                return ground
            styles = self._based_on(attribute(holder.find("{*}tblPr/{*}tblStyle"), "val"))
            if local(holder) == "txbxContent" or any(each.find(".//{*}shd") is not None for each in styles):
                return None
        return attribute(run.getroottree().getroot().find("{*}background"), "color") or "white"


def _fill(shading: Element | None) -> str:
    return (attribute(shading, "color" if attribute(shading, "val") == "solid" else "fill") or "").replace("auto", "")


def written_number(count: int, form: str) -> str:
    text = f"{count:02}" if form == "decimalZero" else str(count)
    if form.endswith("Letter") and 0 < count < 200:
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif form.endswith("Roman") and 0 < count < 400:
        text = ""
        for worth, letters in _ROMAN:
            text, count = text + letters * (count // worth), count % worth
    return text.upper() if form.startswith("upper") else text
