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
_MARKED = re.compile(r"(?m)^\[?(?:\(?\w{1,5}\)|\d{1,3}[A-Za-z]?\.|[a-z]\.)")
_LABELLED_LINE = re.compile(r"\n\**((?:§ ?|[A-Z][A-Za-z]{2,10}\.? )?(?:\d|(?<= )[A-Z]+\b).*)")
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
    seen, above, fresh = Counter[str](), dict[int, str](), list[tuple[int, str]]()
    for block in _blocks(tokens):
        if _is_heading(block[0]):
            level = int(block[0].tag[1])
            above = {at: each for at, each in above.items() if at < level} | {level: plain(block)}
            fresh.append((level, above[level]))
        elif kind := _KINDS.get(block[0].type, ""):
            numbered = _numbered(block) if kind == "list" else {}
            for own, text, parts in _citable(block, kind):
                seen[anchor := anchor_of(text)] += 1
                anchor += f"-{seen[anchor]}" * (seen[anchor] > 1)
                numbers = tuple(_numbers_by_line(own, numbered)) if numbered else ()
                is_numbered = kind == "list" and "\n" in text and (numbers or _MARKED.search(text))
                lines = tuple(map(anchor_of, text.split("\n") if is_numbered else ()))
                wrapped = tuple(_wrapped(own[1]) if own[0].type == "paragraph_open" else ())
                paragraph = Paragraph(anchor, text, kind, tuple(above.values()), tuple(map(anchor_of, parts)), lines)
                yield own[0], paragraph._replace(numbers=numbers, below=tuple(fresh), wrapped=wrapped)
                fresh = []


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
