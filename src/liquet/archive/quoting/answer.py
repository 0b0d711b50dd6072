"""An answer in Markdown, as its quotations and the citations that stand with each."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markdown_it.token import Token

from liquet.archive.files.markdown import inline_text, parser
from liquet.archive.provisions.citations import citations_of
from liquet.archive.quoting.credits import closing_credit, credits_of
from liquet.archive.quoting.marks import quoted_spans
from liquet.archive.quoting.short import is_attributed
from liquet.archive.quoting.tokens import count_words

LEAST_WORDS = 8
_LEAD = 100  # characters before a quotation that may say what it is
_CREDIT = 400  # characters on each side of it that may say where it is from
_CITES = "\ue000"  # with a number and this again, it holds a citation's place in the text
_PLACE = re.compile(rf"{_CITES}([^{_CITES}]+){_CITES}")
_FOOTNOTE = re.compile(rf"{_CITES}\^([^{_CITES}]+){_CITES}")
_ANCHORS = r"#(p-[0-9a-zA-Z]+(?:-\d{1,4}\b)?(?:(?:, ?|[-–+&])#?p-[0-9a-zA-Z]+(?:-\d{1,4}\b)?)*)"
_BARE = re.compile(
    rf"""(?<![^\s(\[<{{"“”‘'«»;,|：（「」。，—])([^\s()\[\]<>{{}}"“”‘«»;,|#：（「」。，—{_CITES}]{{0,2000}}+){_ANCHORS}"""
)
_WRAPPED = re.compile(
    rf"\s*[(\[<](?:[^()\[\]]{{0,80}}?|\[[^\[\]]*\]){_PLACE.pattern}[\s;,.]*(?:{_PLACE.pattern}[\s;,]*)*[)\]>]"
)
_ATTRIBUTION = re.compile(r"(?m)(?:^|(?<=[.!?\"”]) )(?:[—–―]|--|Source:) ?(?=[^a-z\s])[^\n]{0,200}\Z")
_SENTENCE_END = re.compile(
    rf"(?<!\b[A-Z])(?<!\b(?:[Cc]h|[Nn]o|Dr|Mr|St))(?<!\bp)[.!?](?:\s*[(\[]?{_PLACE.pattern}[)\]]?)*(?=\s+[^a-z\s]|\s*$)"
)
_DIRECTLY = re.compile(rf"[\s.,;:]*(?:[(\[—–][^()\"“{_CITES}]{{0,120}})?(?:{_PLACE.pattern}[\s.,;\[\]()]*)+")


class Quotation(NamedTuple):
    text: str
    citations: list[str]
    is_attributed: bool = True  # given as a source's own words, which a long one always is
    credits: tuple[str, ...] = ()  # the words beside it that may say where it is from


class _Placed(NamedTuple):
    text: str
    about: str  # the text whose citations are for it
    before: str
    after: str
    is_block: bool = False


class Answer(NamedTuple):
    quotations: list[Quotation]
    citations: list[str]
    short: list[Quotation]  # such words are as often a term or a nickname as a quotation


@dataclass
class _Block:
    text: str
    is_quoted: bool = False
    footnote: str = ""


def read_answer(markdown: str, is_known: Callable[[str], bool]) -> Answer:
    """`is_known` tells whether a citation names a document, since an id may have spaces."""
    reader = _Reader(is_known)
    blocks = list(reader.blocks(markdown))
    for block in blocks:
        label = block.footnote or (found[1] if (found := re.match(rf"\[?{_CITES}\^(\d+){_CITES}", block.text)) else "")
        reader.notes.setdefault(label, []).extend(each for each in _PLACE.findall(block.text) if each[0] != "^")
    quotations, short = list[Quotation](), list[Quotation]()
    footnotes = {each.footnote: each.text for each in blocks if each.footnote}
    for text, about, before, after, is_block in _quotations(blocks):
        cited = reader.targets(text + about)
        noted = _FOOTNOTE.sub(lambda mark: f" ({footnotes.get(mark[1], '')})", after[:_CREDIT], count=1)
        credits = tuple(credits_of(_PLACE.sub("", before), _PLACE.sub("", noted)))
        if (count := count_words(words := _without_places(text))) >= LEAST_WORDS:
            quotations.append(Quotation(words, cited, credits=credits))
        elif count:
            is_direct = bool(is_block or _DIRECTLY.match(after) or any(map(citations_of, credits_of("", noted))))
            lead = "" if is_block else before[-_LEAD:]
            short.append(Quotation(words, cited, is_attributed(words, lead, is_cited_directly=is_direct), credits))
    return Answer(quotations, list(dict.fromkeys(reader.citations)), short)


class _Reader:
    def __init__(self, is_known: Callable[[str], bool]) -> None:
        self.citations, self.notes, self._is_known = list[str](), dict[str, list[str]](), is_known

    def targets(self, text: str) -> list[str]:
        places = (at for e in _PLACE.findall(text) for at in (self.notes.get(e[1:], []) if e[0] == "^" else [e]))
        return list(dict.fromkeys(self.citations[int(each)] for each in places))

    def blocks(self, markdown: str, depth: int = 0) -> Iterator[_Block]:
        markdown = re.sub(r"(?i)<(/?)(?:q|blockquote)\b[^<>]*>", lambda tag: "”" if tag[1] else "“", markdown)
        markdown = re.sub(r"(?m)^(\[\d+\]): ", r"\n\1 ", markdown.replace(_CITES, "").replace("\\n>", "\n>"))
        environment: dict[str, Any] = {}
        quoted, level, note = list[str](), 0, ""
        for token in parser.parse(markdown, environment):
            level += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
            if token.type.startswith("footnote_reference"):
                note = token.meta["label"] if token.nesting > 0 else ""
            is_prose = token.type in ("code_block", "html_block") or token.info.strip() in (
                "",
                "text",
                "markdown",
                "md",
            )
            if token.type == "inline" and level:
                quoted.append(self._inline(_without_label(token.children or [])))
            elif token.type == "inline":
                yield _Block(self._inline(token.children or ()), footnote=note)
            elif token.content and is_prose and depth < 3:
                inner = list(self.blocks(re.sub(r"(?m)^ +|</?[a-zA-Z][^<>]*>", "", token.content), depth + 1))
                quoted += [each.text for each in inner] * bool(level)
                yield from inner * (not level)
            elif token.content:
                self._bare(token.content)
            if quoted and not level:
                yield _Block("\n\n".join(quoted), not quoted[0].startswith("[!"), note)
                quoted = []
        for each in environment.get("references", {}).values():
            self._cite(each["href"])

    def _inline(self, tokens: Sequence[Token]) -> str:
        pieces, link = list[str](), (0, "")
        for token in tokens:
            if token.type == "link_open":
                link = len(pieces), str(token.attrs["href"])
            elif token.type == "link_close" and (places := self._cite(link[1])):
                words = "".join(pieces[link[0] :])
                is_label = not words.strip() or re.search(r"p-[0-9a-z]{4}|^\W*\d+\W*$", words)
                pieces[link[0] :] = [
                    places if is_label else (words if count_words(words) > 4 else f"[{words}]") + places
                ]
            elif token.type == "footnote_ref":
                pieces.append(f"{_CITES}^{token.meta['label']}{_CITES}")
            else:
                pieces.append("\n" if token.type.endswith("break") else inline_text(token))
        return re.sub(r"(?<!\w)\[(\d{1,3})\]", rf"[{_CITES}^\1{_CITES}]", self._bare("".join(pieces)))

    def _bare(self, text: str) -> str:
        pieces, at = [], 0
        for found in _BARE.finditer(text):
            before = text[max(at, found.start() - 200) : found.start()]
            longer = (before[word.start() :] + found[0] for word in re.finditer(r"(?<![\w/-])\w", before))
            whole = found[0] if self._is_known(found[0]) else next(filter(self._is_known, longer), found[0])
            pieces += [text[at : found.end() - len(whole)], self._cite(whole)]
            at = found.end()
        return "".join([*pieces, text[at:]])

    def _cite(self, target: str) -> str:
        if not (found := re.search(rf"{_ANCHORS}/?$", target)):
            return ""
        first, anchors = len(self.citations), re.findall(r"p-[0-9a-zA-Z]+(?:-\d{1,4}\b)?", found[1])
        self.citations += [f"{target[: found.start()]}#{each}" for each in anchors]
        return "".join(f"{_CITES}{at}{_CITES}" for at in range(first, len(self.citations)))


def _without_label(tokens: list[Token]) -> list[Token]:
    """Such as "**Translation:**", which the writer put in front of a block quotation."""
    tokens = [each for each in tokens if each.type != "text" or each.content]
    if [each.type for each in tokens[:3]] == ["strong_open", "text", "strong_close"] and len(tokens) > 3:
        is_label = tokens[1].content.endswith(":") or tokens[3].content.startswith(":")
        return tokens[3:] if is_label and count_words(tokens[1].content) < 7 else tokens
    return tokens


def _quotations(blocks: Sequence[_Block]) -> Iterator[_Placed]:
    is_open = False
    for at, block in enumerate(blocks):
        text, beside = block.text, ""
        if block.is_quoted:
            after = blocks[at + 1].text if at + 1 < len(blocks) and not blocks[at + 1].footnote else ""
            is_credit = _ATTRIBUTION.match(after) or count_words(_without_places(after)) < 4
            beside = after if is_credit and _PLACE.search(after) else _last_sentence(blocks[at - 1].text if at else "")
            lead = blocks[at - 1].text[-_CREDIT:] if at and not blocks[at - 1].is_quoted else ""
            credit = _ATTRIBUTION.search(text.strip())
            closing = "" if credit or text.strip().count("\n\n") else closing_credit(text.strip())
            follows = credit[0] if credit else closing or after * bool(is_credit)
            own = _block_quotations(text.strip().removesuffix(closing), beside)
            yield from (_Placed(words, about, lead, follows, is_block=True) for words, about in own)
            continue
        spans, is_open = quoted_spans(text, is_open=is_open)
        edges = [0, *(edge for start, end in spans for edge in (max(0, start - 1), end + 1)), len(text)]
        gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        for place, (start, end) in enumerate(spans):
            ends_sentence = text[start:end].rstrip().endswith((".", "!", "?"))
            about = _about(gaps, place, ends_sentence=ends_sentence)
            before = text[max(0, start - _CREDIT) : max(0, start - 1)]
            yield _Placed(" ".join(text[start:end].split()), about, before, gaps[place + 1])


def _about(gaps: Sequence[str], place: int, *, ends_sentence: bool) -> str:
    """A citation that follows directly, or else any in the same sentence that is not another quotation's."""
    if direct := _DIRECTLY.match(gaps[place + 1]):
        return direct[0]
    taken = _DIRECTLY.match(gaps[place]) if place else None
    about = _SENTENCE_END.split(gaps[place][taken.end() if taken else 0 :])[-1] or ""
    if ends_sentence and not re.match(r"\s*[a-z,]", gaps[place + 1]):
        return about
    for gap in gaps[place + 1 : place + 10]:
        end = _SENTENCE_END.search(gap)
        about += gap[: end.end()] if end else gap
        if end or _PLACE.search(about):
            break
    return about


def _block_quotations(text: str, beside: str) -> Iterator[tuple[str, str]]:
    credit = _ATTRIBUTION.search(text := text.strip())
    body = text[: credit.start()] if credit else text
    about = text if _PLACE.search(text) else beside
    spans, _ = quoted_spans(body)
    rest = "".join(
        body[a:b] for a, b in zip([0, *(e for _, e in spans)], [*(s for s, _ in spans), len(body)], strict=True)
    )
    if spans and spans[0][0] <= 2 and count_words(re.sub(r"\([^()]*\)", "", _without_places(rest))) < 4:
        body = "\n\n".join(body[start:end] for start, end in spans)
    parts = body.split("\n\n")
    is_each_cited = len(parts) > 1 and all(map(_PLACE.search, parts))
    yield from ((each, "") for each in parts) if is_each_cited else [(body, about)]


def _last_sentence(text: str) -> str:
    """Of a block that leads into a quotation."""
    leads = _PLACE.sub("", text).rstrip(" []()").endswith((":", ","))
    return (_SENTENCE_END.split(text)[-1] or "") * leads


def _without_places(text: str) -> str:
    text = re.sub(rf"\[{_CITES}\^(\d+){_CITES}\]", r"[\1]", text)
    return "\n\n".join(" ".join(e.split()) for e in _PLACE.sub("", _WRAPPED.sub("", text)).split("\n\n")).strip()
