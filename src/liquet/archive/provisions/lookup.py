"""The provisions that a question cites. It never takes one of several for granted, nor one law for another."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from liquet.archive.indexing.languages import ENGLISH, stop_words_among
from liquet.archive.indexing.terms import words_of
from liquet.archive.provisions.citations import ANNEXES, UNITS, Citation, citations_of
from liquet.archive.provisions.library import Library
from liquet.archive.provisions.links import pieces_of
from liquet.archive.provisions.names import LOOSE_NAME, SHORT_NAME, Name, name_of, names_in
from liquet.archive.provisions.titles import ASKING
from liquet.archive.provisions.tree import Node
from liquet.logic.wording import joined

_NUMBER_ALONE = re.compile(r"(?<![\w.$£€])\d+[A-Z]?(?:\.\d+)?(?: ?\(\w{1,5}\))+|^\s*\d+\.\d+[a-z]?\s*$")
_UNBRACKETED = re.compile(r"(?<=\d\))([a-z])\b|\b(?:point|lit\.?) ([a-z])\b\)?(?! [a-z]{3})")
_NAMED = re.compile(rf"\b(?i:under|in|of|per) (?:the )?({SHORT_NAME})|\b(?i:under|in) the ({LOOSE_NAME})")
_NO_NAME = re.compile(r"(?i)(?:(?:current|old|new|same|relevant|applicable|general|present) )?(?:\w+ )?(?:law|rules)")
_MOST_CITED, _MOST_NAMED = 20, 6


@dataclass
class Answer:
    """For one citation."""

    citation: Citation
    nodes: list[Node] = field(default_factory=list)
    doubt: str = ""  # why they may not be what is meant, or why there are none
    is_near: bool = False  # whether the archive has its section, or the law that it names


@dataclass
class Lookup:
    answers: list[Answer]
    is_bare: bool  # whether the question is nothing but citations

    @property
    def nodes(self) -> list[Node]:
        return list(dict.fromkeys(node for each in self.answers for node in each.nodes))

    @property
    def doubts(self) -> list[str]:
        return list(dict.fromkeys(each.doubt for each in self.answers if each.doubt))


def look_up(text: str, library: Library, among: Collection[str], laws: Sequence[Name] = ()) -> Lookup:
    """`laws` are those that a citation which names none may be from."""
    masked = library.titles.masked(" ".join(text.split()))
    text = _UNBRACKETED.sub(lambda found: f"({found[1]})" if found[1] else f"point ({found[2]})", masked.text)
    cited, is_explicit = _cited(text), True
    if not cited:
        text = _NUMBER_ALONE.sub(r"§ \g<0>", text)
        cited, is_explicit = _cited(text), bool(re.search(r"\d\.\d+ ?\(", text))
    rest = text
    for each in cited:
        rest = rest[: each.start] + " " * (each.end - each.start) + rest[each.end :]
    loose = [name_of(e[1] or e[2]) for e in _NAMED.finditer(rest) if not _NO_NAME.fullmatch(e[1] or e[2])]
    named = list(map(masked.name, names_in(rest) or loose))
    cited, words = list(map(masked.citation, cited)), words_of(masked.restored(rest))
    taken = {word for each in (*named, *(e.law for e in cited if e.law)) for word in words_of(each.written)}
    spare = set(words) - stop_words_among(words, ENGLISH) - ASKING - taken
    asking, answers = _Asking(library, among, spare, set(words) - {"of", "the"} == spare), list[Answer]()
    for each in cited:
        answer = asking.answer(each, [each.law] if each.law else named, laws)
        if answer.nodes or (is_explicit and (_is_plain(each) or not spare)):
            answers.append(answer)
    is_named = any(spare <= library.identity(node.document).words for each in answers for node in each.nodes[:1])
    return Lookup(answers, not spare or is_named)


def _cited(text: str) -> list[Citation]:
    return [each for each in citations_of(text) if each.labels or each.within][:_MOST_CITED]


def _is_plain(cited: Citation) -> bool:
    """Whether it can only be a citation. "Part 2" and "paragraph 3" may be of anything."""
    return bool(cited.law or cited.kind in UNITS or (cited.labels and any(e in ANNEXES for e, _ in cited.within)))


@dataclass(frozen=True, slots=True)
class _Asking:
    library: Library
    among: Collection[str]
    spare: set[str]  # the question's other words
    is_terse: bool  # whether it has no grammar, so that such a word may be a name

    def answer(self, cited: Citation, named: Sequence[Name], implied: Sequence[Name]) -> Answer:
        library, written = self.library, _written(cited)
        holding = library.holding(cited)
        named = [each for each in named if not self._is_a_topic(each, cited, holding)]
        documents, is_sure = self._of(laws := named or implied, holding)
        if implied and not named:
            documents, is_sure = documents or [each for each in holding if not library.identity(each).names], True
        found = {name: own for name in documents if (own := self._find(cited, name, is_named=len(named) == 1))}
        if not (shown := self._meant([name for name in found if name in self.among])):
            return self._missing(cited, laws, documents, list(found))
        firsts = [each for name in shown for each in found[name]]
        if firsts[1:] and (parts := library.as_one(firsts)):
            return Answer(cited, parts, is_near=True)
        if firsts[1:]:
            places = [f"{each.path} in {self._title(each.document)}" for each in firsts]
            hint = "Name the law, or the date." if shown[1:] else "The document has that number more than once."
            return Answer(cited, firsts, f"{written} is ambiguous. It may be {_some(places, 'or')}. {hint}", True)
        if self._names_another(shown[0]) and not laws:
            unknown = f'The archive has no law called "{min(self.spare)}".'
            return Answer(cited, doubt=f"{unknown} {self._title(shown[0])} has a provision with that number.")
        rest = [each for each in library.with_law_of(shown[0]) if each in self.among]
        unsure = (
            f"{self._title(shown[0])} does not say that it is from {laws[0].written.rstrip('.')}."
            if not is_sure
            else ""
        )
        return Answer(cited, library.through(cited, firsts[0], rest), unsure, True)

    def _find(self, cited: Citation, document: str, *, is_named: bool) -> list[Node]:
        return [each for each in self.library.find(cited, document, of_any_kind=is_named) if pieces_of(each)]

    def _of(self, laws: Sequence[Name], documents: list[str]) -> tuple[list[str], bool]:
        """A guide to a law may have its sections for headings, and is not that law."""
        identity = self.library.identity
        guides = {each for each in documents if identity(each).is_commentary}
        if not laws:
            own = [each for each in documents if each not in guides]
            return own or [each for each in documents if not identity(each).names], True
        asked = [e for e in documents if e not in guides or any(name.is_of_a_guide for name in laws)]
        called = [self.library.called(each, asked) for each in laws]
        sure = [each for own, is_sure in called if is_sure for each in own]
        return list(dict.fromkeys(sure or [each for own, _ in called for each in own])), bool(sure)

    def _meant(self, documents: list[str]) -> list[str]:
        """Those whose id or title has all the question's other words, if any has."""
        return [
            each for each in documents if self.spare and self.spare <= self.library.identity(each).words
        ] or documents

    def _is_a_topic(self, name: Name, cited: Citation, holding: list[str]) -> bool:
        """Whether capitals, as in "Under section 3 VAT is due", are a word of the provision and name no law."""
        if not self.spare or name.year or not re.fullmatch(SHORT_NAME, name.written) or " of " in cited.written:
            return False
        if self.library.called(name, self.library.profiles)[0]:
            return False
        units = (each.unit for document in holding for each in self.library.find(cited, document))
        return any(name.written in piece.text for each in units for piece, _ in pieces_of(each))

    def _names_another(self, document: str) -> bool:
        """Whether the one other word, as in "ccpa section 3", is nowhere in the document."""
        if not self.is_terse or len(self.spare) != 1 or self.spare <= self.library.identity(document).words:
            return False
        stem = min(self.spare)[:5]
        return not any(stem in f"{each.title} {each.text}".casefold() for each in self.library.text(document).nodes)

    def _missing(self, cited: Citation, laws: Sequence[Name], documents: list[str], barred: list[str]) -> Answer:
        library, written = self.library, _written(cited)
        if barred:
            why = "which is filtered out, deprecated or not in force"
            return Answer(cited, doubt=f"{written} is only in {_some(barred, 'and')}, {why}.", is_near=True)
        if laws and not any(library.called(each, library.profiles)[1] for each in laws) and not documents:
            others = [e for e in library.holding(cited) if e in self.among and library.find(cited, e)]
            near = f" That number is in {_some(list(map(self._title, others)), 'and')}." if others else ""
            return Answer(
                cited,
                doubt=f"The archive holds no law called {_some([e.written for e in laws], 'or')}.{near}",
                is_near=bool(near),
            )
        for kept in range(len(cited.labels) - 1, 0, -1):
            wider = replace(cited, labels=cited.labels[:kept])
            if found := [each for name in documents if name in self.among for each in library.find(wider, name)]:
                places = _some([f"{each.citation} in {self._title(each.document)}" for each in found], "and")
                return Answer(cited, doubt=f"The archive does not hold {written}. It has {places}.", is_near=True)
        is_near = bool(laws) or library.has(cited.kind) or library.has("unit")
        return Answer(cited, doubt=f"The archive does not hold {written}.", is_near=is_near)

    def _title(self, document: str) -> str:
        return f'"{self.library.profiles[document].title}" ({document})'


def _written(cited: Citation) -> str:
    """Of a list, it says which one."""
    if len(citations_of(cited.written)) < 2 or not cited.labels:
        return cited.written
    return cited.labels[0] + "".join(f"({each})" for each in cited.labels[1:]) + f' of "{cited.written}"'


def _some(names: list[str], conjunction: str) -> str:
    unique = list(dict.fromkeys(names))
    more = [f"{len(unique) - _MOST_NAMED:,} more"] * (len(unique) > _MOST_NAMED)
    return joined(unique[:_MOST_NAMED] + more, conjunction)
