"""A body of Markdown as paragraphs that can be cited."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_ref

from liquet.archive.files.anchors import Paragraph, anchor_of, with_anchors

_FOOTNOTE = re.compile(r"\[\^[^\s\]]{1,200}\]")


def _footnote_ref(state: StateInline, silent: bool) -> bool:
    """The plugin's own rule looks for the closing bracket without end, from every opening one."""
    return bool(_FOOTNOTE.match(state.src, state.pos)) and footnote_ref(state, silent, always_match=True)


parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
parser.use(footnote_plugin, inline=False, move_to_end=False).inline.ruler.at("footnote_ref", _footnote_ref)

_KINDS = {
    "paragraph_open": "paragraph",
    "html_block": "paragraph",
    "footnote_reference_open": "paragraph",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "table_open": "table",
    "blockquote_open": "quote",
    "fence": "code",
    "code_block": "code",
}
_PARTS = {"list": "list_item_open", "table": "tr_open", "quote": "paragraph_open"}
_LONGEST_WHOLE = 2000  # characters; a longer list, table or quotation is cited by its parts
_MARKED = re.compile(r"(?m)^\[?(?:\(?\w{1,5}\)|\d{1,3}[A-Za-z]?\.|[a-z]\.)")
_LABELLED_LINE = re.compile(r"\n\**((?:§ ?|[A-Z][A-Za-z]{2,10}\.? )?(?:\d|(?<= )[A-Z]+\b).*)")
_REACHING = "```", "~~~", "<", "]:", "\r"  # code, HTML, the definition of a link or a note, and other line ends
_PROSE_LINE = r"(?![0-9]+[.)](?:\s|$))[^\s#>+=:*_`\[\\&~|\0-][^\n*_`\[\\&~|\0]*+"
_PROSE = re.compile(rf"{_PROSE_LINE}(?:\n{_PROSE_LINE})*+")
_UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)")
_BREAK = re.compile(r"(?i)</?(?:br|p|div|li|t[dhr]|h\d)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z!?][^<>]*>")


class Body(NamedTuple):
    paragraphs: list[Paragraph]
    headings: list[tuple[int, str]]  # each after its level
    links: list[str]


class _Heading(NamedTuple):
    level: int
    text: str


def read_body(body: str) -> Body:
    found = read_unanchored(body)
    return found._replace(paragraphs=_with_anchors(found.paragraphs))


def read_unanchored(body: str) -> Body:
    """A paragraph with no markup is spared the parser, unless something may reach over the blank lines around it."""
    blocks, links = list[_Heading | Paragraph](), list[str]()
    is_whole = any(each in body for each in _REACHING)
    for is_prose, pieces in [(False, [body])] if is_whole else groupby(body.split("\n\n"), _is_prose):
        if is_prose:
            blocks += (Paragraph("", " ".join(each.split()), "paragraph", ()) for each in pieces)
        elif source := "\n\n".join(pieces):
            tokens = parser.parse(source)
            blocks += (block for _, block in _read(tokens))
            links += (str(e.attrs["href"]) for token in tokens for e in token.children or () if e.type == "link_open")
    return Body(_under_headings(blocks), [(e.level, e.text) for e in blocks if isinstance(e, _Heading)], links)


def anchored(tokens: Sequence[Token]) -> Iterator[tuple[Token, Paragraph]]:
    """Each paragraph, after the token that opens it."""
    blocks = list(_read(tokens))
    openers = (token for token, block in blocks if isinstance(block, Paragraph))
    return zip(openers, _with_anchors(_under_headings(block for _, block in blocks)), strict=True)


def _is_prose(piece: str) -> bool:
    return bool(_PROSE.fullmatch(piece := piece.strip("\n"))) and not _LABELLED_LINE.search(piece)


def _read(tokens: Sequence[Token]) -> Iterator[tuple[Token, _Heading | Paragraph]]:
    """Each as it would be by itself."""
    for block in _blocks(tokens):
        if _is_heading(block[0]):
            yield block[0], _Heading(int(block[0].tag[1]), plain(block))
        elif kind := _KINDS.get(block[0].type, ""):
            numbered = _numbered(block) if kind == "list" else {}
            for own, text, parts in _citable(block, kind):
                numbers = tuple(_numbers_by_line(own, numbered)) if numbered else ()
                is_numbered = kind == "list" and "\n" in text and (numbers or _MARKED.search(text))
                lines = tuple(map(anchor_of, text.split("\n") if is_numbered else ()))
                wrapped = tuple(_wrapped(own[1]) if own[0].type == "paragraph_open" else ())
                items = tuple(map(anchor_of, parts))
                yield own[0], Paragraph("", text, kind, (), items, lines, numbers, (), wrapped)


def _under_headings(blocks: Iterable[_Heading | Paragraph]) -> list[Paragraph]:
    found, above, fresh = [], dict[int, str](), list[tuple[int, str]]()
    for each in blocks:
        if isinstance(each, _Heading):
            above = {at: text for at, text in above.items() if at < each.level} | {each.level: each.text}
            fresh.append((each.level, each.text))
        else:
            found.append(each._replace(headings=tuple(above.values()), below=tuple(fresh)) if above else each)
            fresh = []
    return found


def _with_anchors(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    return with_anchors(paragraphs, (anchor_of(each.text) for each in paragraphs))


def plain(tokens: Sequence[Token]) -> str:
    pieces = []
    for token in tokens:
        if token.type == "inline":
            pieces.append(" ".join("".join(map(inline_text, token.children or ())).split()))
        elif token.type == "html_block":
            pieces.append(" ".join(_without_tags(token.content).split()))
        elif token.type in ("fence", "code_block"):
            pieces.append(token.content.strip("\n"))
        if token.type in ("td_close", "th_close"):
            pieces.append("\t")
        elif token.type in ("paragraph_close", "tr_close", "heading_close") or (token.content and not token.children):
            pieces.append("\n" * (token.type != "inline"))
    return re.sub(r"(?<!\t)\t++\n", "\n", "".join(pieces)).strip()


def _is_heading(token: Token) -> bool:
    return token.type == "heading_open" and not token.level


def _blocks(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = depth = 0
    for at, token in enumerate(tokens):
        if not (depth := depth + token.nesting):
            yield tokens[start : at + 1]
            start = at + 1


def _citable(block: Sequence[Token], kind: str) -> Iterator[tuple[Sequence[Token], str, list[str]]]:
    whole = plain(block)
    level, starts = block[0].level + (2 if kind == "table" else 1), list[int]()
    for at, token in enumerate(block):
        starts.append(at if token.type == _PARTS.get(kind) and token.level == level else starts[-1] if at else 0)
    groups = ([token for _, token in own] for _, own in groupby(zip(starts, block, strict=True), _first))
    parts = [(own, text) for own in groups if kind in _PARTS and (text := plain(own))]
    if len(whole) > _LONGEST_WHOLE and len(parts) > 1:
        yield from ((own, text, [whole] * (not at)) for at, (own, text) in enumerate(parts))
    elif whole:
        yield block, whole, [text for _, text in parts if text != whole]


def _numbered(block: Sequence[Token]) -> dict[int, str]:
    """The number of each item of its ordered lists, by the token's id. A list that repeats one number counts on."""
    numbers, open_lists = {}, list[list[int]]()
    for token in block:
        if token.type == "ordered_list_open":
            open_lists.append([])
        elif token.type == "ordered_list_close":
            open_lists.pop()
        elif token.type == "list_item_open" and token.info:
            earlier, written = open_lists[-1], int(token.info)
            earlier.append(earlier[-1] + 1 if earlier and written == earlier[0] else written)
            numbers[id(token)] = f"({earlier[-1]})" if open_lists[1:] else f"{earlier[-1]}{token.markup}"
    return numbers


def _numbers_by_line(tokens: Sequence[Token], numbered: dict[int, str]) -> Iterator[tuple[int, str]]:
    line = 0
    for token in tokens:
        if id(token) in numbered:
            yield line, numbered[id(token)]
        line += token.type in ("paragraph_close", "tr_close", "heading_close")
        if token.type in ("html_block", "fence", "code_block"):
            line += plain([token]).count("\n") + 1


def _wrapped(inline: Token) -> Iterator[str]:
    """A heading that a conversion has left inside a paragraph still has a line of its own."""
    if "\n" in inline.content and _LABELLED_LINE.search(inline.content):
        text = "".join("\n" if each.type.endswith("break") else inline_text(each) for each in inline.children or ())
        yield from (" ".join(each[1].split()) for each in _LABELLED_LINE.finditer(text))


def _first(pair: tuple[int, Token]) -> int:
    return pair[0]


def inline_text(token: Token) -> str:
    match token.type:
        case "text" | "code_inline":
            return token.content
        case "softbreak" | "hardbreak":
            return " "
        case "image":
            return "".join(map(inline_text, token.children or ()))
        case "html_inline":
            return _without_tags(token.content)
        case _:
            return ""


def _without_tags(markup: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", _UNSEEN.sub("", markup))))
