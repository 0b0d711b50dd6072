"""A body of Markdown as paragraphs that can be cited."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_ref

from liquet.archive.anchors import Paragraph, anchor_of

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
_UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)")
_BREAK = re.compile(r"(?i)</?(?:br|p|div|li|t[dhr]|h\d)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z!?][^<>]*>")


class Body(NamedTuple):
    paragraphs: list[Paragraph]
    headings: list[tuple[int, str]]  # each after its level
    links: list[str]


def read_body(body: str) -> Body:
    tokens = parser.parse(body)
    headings = [(int(e.tag[1]), plain(tokens[at + 1 : at + 2])) for at, e in enumerate(tokens) if _is_heading(e)]
    links = [str(e.attrs["href"]) for token in tokens for e in token.children or () if e.type == "link_open"]
    return Body([paragraph for _, paragraph in anchored(tokens)], headings, links)


def anchored(tokens: Sequence[Token]) -> Iterator[tuple[Token, Paragraph]]:
    """Each paragraph, after the token that opens it."""
    seen, above = Counter[str](), dict[int, str]()
    for block in _blocks(tokens):
        if _is_heading(block[0]):
            level = int(block[0].tag[1])
            above = {at: each for at, each in above.items() if at < level} | {level: plain(block)}
        elif kind := _KINDS.get(block[0].type, ""):
            for opening, text, aliases in _citable(block, kind):
                seen[anchor := anchor_of(text)] += 1
                anchor += f"-{seen[anchor]}" * (seen[anchor] > 1)
                yield opening, Paragraph(anchor, text, kind, tuple(above.values()), tuple(map(anchor_of, aliases)))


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


def _citable(block: Sequence[Token], kind: str) -> Iterator[tuple[Token, str, list[str]]]:
    whole = plain(block)
    level, starts = block[0].level + (2 if kind == "table" else 1), list[int]()
    for at, token in enumerate(block):
        starts.append(at if token.type == _PARTS.get(kind) and token.level == level else starts[-1] if at else 0)
    groups = ((start, [token for _, token in own]) for start, own in groupby(zip(starts, block, strict=True), _first))
    parts = [(block[start], text) for start, own in groups if kind in _PARTS and (text := plain(own))]
    if len(whole) > _LONGEST_WHOLE and len(parts) > 1:
        yield from ((opening, text, [whole] * (not at)) for at, (opening, text) in enumerate(parts))
    elif whole:
        yield block[0], whole, [text for _, text in parts if text != whole]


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
