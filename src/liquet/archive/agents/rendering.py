"""A body as HTML with anchored paragraphs, or as Markdown with its citations written out. Its own HTML stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape

from markdown_it.token import Token
from markupsafe import Markup

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.markdown import anchored, inline_text, parser, plain
from liquet.archive.files.page import Page
from liquet.archive.writing.convert import escaped
from liquet.safe_text import printable

Relink = Callable[[str], str | None]  # None leaves only the link's words


def as_html(page: Page, relink: Relink) -> Markup:
    tokens = parser.parse(printable(page.body))
    cited = {id(token): each for token, each in anchored(tokens)} if page.profile.tier == "A" else {}
    if tokens and tokens[0].type == "heading_open" and plain(tokens[1:2]) == page.profile.title:
        del tokens[:3]
    earlier: dict[str, list[str]] = {}
    for citation, anchor in page.profile.redirects:
        earlier.setdefault(anchor, []).append(citation.rpartition("#")[2])
    taken, waiting, safe = {each.anchor for each in cited.values()}, "", list[Token]()
    for token in tokens:
        if paragraph := cited.get(id(token)):
            others = [each for each in (*paragraph.aliases, *earlier.get(paragraph.anchor, ())) if each not in taken]
            taken.update(others)
            waiting = "".join(f'<span id="{escape(each)}"></span>' for each in dict.fromkeys(others))
            waiting += (
                f'<a class="anchor" id="{paragraph.anchor}" href="#{paragraph.anchor}" aria-label="Cite this">¶</a>'
            )
        if token.type == "inline":
            token.children, waiting = [_raw(waiting), *_inline(token.children or (), relink)], ""
        elif token.type in ("html_block", "fence", "code_block"):
            tag = "p" if token.type == "html_block" else "pre"
            token, waiting = _raw(f"<{tag}>{waiting}{escape(plain([token]))}</{tag}>\n"), ""
        elif token.type.startswith("footnote_reference"):
            token = _raw(f"<aside><sup>{escape(token.meta['label'])}</sup>" if token.nesting > 0 else "</aside>")
        elif token.type.startswith("heading"):
            token.tag = f"h{max(2, int(token.tag[1]))}"
        token.attrs.pop("style", None)
        safe.append(token)
    return Markup(parser.renderer.render(safe, parser.options, {}))


def as_markdown(page: Page) -> str:
    blocks: list[str] = []
    above: tuple[str, ...] = (page.profile.title,)
    for each in page.paragraphs:
        blocks += [f"## {escaped(heading)}" for heading in each.headings if heading not in above]
        above = (page.profile.title, *each.headings)
        citation = ("\n\n" if each.kind == "code" else " ") + f"[{page.profile.id}#{each.anchor}]"
        blocks.append(_block(each) + citation * (page.profile.tier == "A"))
    return printable("\n\n".join(blocks))


def _block(paragraph: Paragraph) -> str:
    if paragraph.kind == "code":
        fence = "`" * max([3, *(len(each) + 1 for each in re.findall("`+", paragraph.text))])
        return f"{fence}\n{paragraph.text}\n{fence}"
    lead = {"list": "- ", "table": "- ", "quote": "> "}.get(paragraph.kind, "")
    return "\n".join(lead + " | ".join(map(escaped, line.split("\t"))) for line in paragraph.text.split("\n"))


def _inline(tokens: Sequence[Token], relink: Relink) -> Iterator[Token]:
    is_linked = False
    for token in tokens:
        if token.type == "link_open" and (target := relink(str(token.attrs["href"]))):
            is_linked = True
            yield _raw(f'<a href="{escape(target)}" rel="noreferrer">')
        elif token.type == "link_close" and is_linked:
            is_linked = False
            yield _raw("</a>")
        elif token.type == "footnote_ref":
            yield _raw(f"<sup>{escape(token.meta['label'])}</sup>")
        elif token.type in ("image", "html_inline"):
            yield _raw(escape(inline_text(token)))
        elif not token.type.startswith("link_"):
            yield token


def _raw(markup: str) -> Token:
    return Token("html_inline", "", 0, content=markup)
