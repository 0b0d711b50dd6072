"""Rich text, as it reads with every tracked change accepted."""

import re

from striprtf.striprtf import rtf_to_text

from liquet.documents.appearance import Appearance
from liquet.documents.draft import Draft

_TOKEN = re.compile(r"\\([a-z]{1,32})(-?\d{1,10})? ?|\\.|[{}]", re.DOTALL)
_FIRST_MARK = 0xF0000  # of the private characters that each stand for a change of looks
_MARK = re.compile("([\U000f0000-\U000ffffd])")
_SWITCHES = {"v": "hidden", "deleted": "hidden", "strike": "struck", "striked": "struck", "super": "raised"}
_SWITCHES |= {"up": "raised"}
_GROUNDS = ("cb", "chcbpat", "cbpat", "highlight")


def read_rtf(data: bytes) -> Draft:
    write_rtf(draft := Draft(), data)
    if re.search(rb"\\(?:pict|object)\b", data):
        draft.leave_unread("it has pictures or embedded files, which are not read from RTF; save it as .docx")
    if re.search(rb"\\(?:annotation|footnote|header[lrf]?|footer[lrf]?|shptxt)\b[^{}]*[{a-z]", data):
        for part in re.finditer(
            r"\{(?:\\\*)?\\(annotation|footnote|header[lrf]?|footer[lrf]?|shptxt)\b", data.decode("latin-1")
        ):
            if words := _plain("{\\rtf1 " + _rest_of_group(part.string, part.end())).strip():
                draft.comment(words) if part[1] == "annotation" else draft.paragraph(words)
    return draft


def write_rtf(draft: Draft, data: bytes) -> None:
    marked, looks = _with_marks(data.decode("latin-1"))
    opening, *pieces = _MARK.split(_plain(marked))
    shown = (looks[ord(mark) - _FIRST_MARK].shown(words) for mark, words in zip(pieces[::2], pieces[1::2], strict=True))
    text = re.sub(r"(?m)^.*\|$", lambda row: row[0][:-1].replace("|", "\t"), opening + "".join(shown))
    for line in text.replace("~~~~", "").split("\n"):
        draft.line(line) if line.strip() else draft.gap()


def _plain(rtf: str) -> str:
    text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _with_marks(rtf: str) -> tuple[str, list[Appearance]]:
    """The library drops all formatting, so a mark is put in wherever the looks change."""
    table = next(iter(re.findall(r"\\colortbl([^{}]*)", rtf)), "").split(";")
    colours = [
        f"rgb({','.join(found)})" if (found := re.findall(r"\\(?:red|green|blue)(\d+)", e)) else None for e in table
    ]
    plain = Appearance(ink=None, ground=None if "\\clcbpat" in rtf else "white")
    groups, known = [plain], {plain: 0}

    def marked(token: re.Match[str]) -> str:
        word, number, looks = token[1], int(token[2] or 1), groups[-1]
        colour = colours[number] if 0 <= number < len(colours) else None
        if token[0] == "{":
            groups.append(looks)
        elif token[0] == "}" and len(groups) > 1:
            groups.pop()
        elif word in _SWITCHES:
            groups[-1] = looks._replace(**{_SWITCHES[word]: bool(number)})  # type: ignore[arg-type]
        elif word in _GROUNDS:
            groups[-1] = looks._replace(
                ground=colour or plain.ground, ink=looks.ink or ("black" if word == "highlight" else None)
            )
        elif word in ("cf", "fs"):
            groups[-1] = looks._replace(ink=colour) if word == "cf" else looks._replace(size=min(number / 2, 12))
        elif word in ("plain", "nosupersub", "sub"):
            groups[-1] = plain if word == "plain" else looks._replace(raised=False)
        is_changed = groups[-1] != looks and len(groups) > 1 and len(known) < 60_000
        return token[0] + (chr(_FIRST_MARK + known.setdefault(groups[-1], len(known))) if is_changed else "")

    return _TOKEN.sub(marked, rtf), list(known)


def _rest_of_group(rtf: str, start: int) -> str:
    depth = 1
    for token in _TOKEN.finditer(rtf, start):
        if not (depth := depth + (token[0] == "{") - (token[0] == "}")):
            return rtf[start : token.end()]
    return rtf[start:]
