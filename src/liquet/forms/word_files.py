"""Starting and saving a Word file."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor


def styled(styles: Mapping[str, tuple[float, str, bool, int]], margin: int) -> Any:
    """Each style has its size, colour, weight and the space after."""
    document: Any = Document()
    about, page = document.core_properties, document.sections[0]
    about.author = about.comments = ""
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(margin)
    for mode in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val"):
        mode.getparent().set(mode.attrname, "15")
    for name, (size, colour, bold, after) in styles.items():
        held = document.styles
        style = held[name] if name in held else held.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for preset in style.element.xpath(".//w:rFonts | .//w:contextualSpacing"):
            preset.getparent().remove(preset)
        style.font.name, style.font.size, style.font.bold = "Arial", Pt(size), bold
        style.font.color.rgb = RGBColor.from_string(colour)
        style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(after), 1.05
    return document


def saved(document: Any) -> bytes:
    """Without the time, so that the same document always gives the same bytes."""
    document.save(timed := BytesIO())
    with ZipFile(timed) as source, ZipFile(stream := BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return stream.getvalue()
