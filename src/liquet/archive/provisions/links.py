"""What a provision says of others: that it is subject to one, makes an exception to one, or defines a term."""

import pickle
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from liquet.archive.indexing.terms import words_of
from liquet.archive.provisions.citations import Citation, citations_of, kind_of
from liquet.archive.provisions.lines import Piece
from liquet.archive.provisions.tree import Node

Bearing = Literal["subject_to", "overrides", "refers"]

_FILLING = (
    r"(?:,? (?:the|any|anything|any of the|all|its|their|otherwise|expressly|specifically|also|only|as|to the extent"
    r"|provisions?|requirements?|conditions?|exceptions?|exemptions?|limitations?|restrictions?|obligations?|rights?"
    r"|prohibitions?|rules?|duty|duties|application|cases?|circumstances|contained|provided|set (?:out|forth)|laid down"
    r"|specified|described|stated|noted|allowed|permitted|required|authori[sz]ed|referred to|mentioned|imposed|other"
    r"|for|of|in|by|under|to|with|from|pursuant to|in accordance with"
    r"|where|it is|is|are|those|and|excluded|exempt(?:ed)?))*[ ,—:]*$"
)
_SUBJECT = re.compile(
    r"(?i)\b(?:(?<!not )subject(?:,? however,?)? to|except(?:ing)?|save|unless|other than|without prejudice to|but see"
    rf"|with the exception of|apart from){_FILLING}"
)
_OVERRIDES = re.compile(
    r"(?i)\b(?:notwithstanding|despite|derogat\w+ from|exceptions? (?:to|from)|nothing in|regardless of|irrespective of"
    r"|neither|instead of|in lieu of|(?:exempt\w*|excluded|excused|relieved) from"
    r"|not(?:\s\w+){0,3} (?:subject to|required by)"
    r"|not (?:comply with|meet|contravene|breach|violate)|(?:no|not guilty of an|not commit an) offence under"
    r"|not (?:be )?(?:liable|required|entitled)(?:\s\w+){0,6} (?:under|by)|disappl\w+|waive[sd]?"
    r"|defence(?:\s\w+){0,9} under"
    rf"|not(?:\s\w+){{1,8}} for (?:the )?purposes of)(?: regulation(?: as \w+ \w+)?)?{_FILLING}"
)
_NOT_OF_THIS = re.compile(rf"(?i)\b(?:nothing in|notwithstanding|despite|exempt\w* from|no offence under){_FILLING}")
_NOT_APPLIED = re.compile(
    r"(?:[ ,]*\([^()]{3,120}\))?(?: above| below)?,? (?:(?:shall|do(?:es)?|will|may|is|are) not (?:be )?"
    r"(?:appl|have effect|affect|prevent|extend|require|limit|prohibit|preclude|authori|constru|cover)"
    r"|(?:shall |will )?(?:only appl|appl(?:y|ies) only|ceases? to (?:apply|have))"
    r"|(?:is|are) (?:disapplied|inapplicable)"
    r"|(?:is|are|ha(?:s|ve) effect|appl(?:y|ies)|shall (?:be|apply)) (?:subject to|without prejudice)|notwithstanding)"
)
_CLAUSE_OPENS = re.compile(r"(?i)(?:^|[.;,—)]\s?|\b(?:but|and|(?:provisions?|requirements?) of) )$")
_AMENDING = re.compile(
    r"\b(?:[Oo]mit|insert|substitute) ?(?:[—“‘\"]|(?:sub-?)?(?:sec|para|reg)|the following)"
    r"|\b(?:is|are) amended\b"
)
_SAYS_NOT = re.compile(r"(?i)\bfollowing\b.{0,80}\b(?:do(?:es)?|shall) not apply|\bexempt from\b.{0,30}\W*$")
_JOINS = re.compile(r"(?:\s?\([^()]{3,120}\))?(?: above| below)?,? ?(?:(?:and|or|nor)(?: (?:in|to|of))? )?")
_PROVISO = re.compile(
    r"(?:\W*\w{1,5}[.)]\W*)?(?:(?P<headed>(?=[A-Z])(?i:exceptions?|exemptions?|exclusions?|limitations?))"
    r"(?:[.—:]|$| for| where)"
    r"|But\b|However\b|Provided,? (?:that|however|further)|Nevertheless\b)"
)
_MEANS = (
    r"(?:shall )?(?:means?|includes?|(?:has|have) the (?:same )?meaning|refers to|is defined|do(?:es)? not include)\b"
)
_TERM = r"[“‘\"'](\w[^“”‘\"]{0,70}?),?[”’\"'](?!\w)"
_QUOTED_TERMS = re.compile(rf"(?P<terms>(?:{_TERM},? (?:and |or )?){{1,4}}|{_TERM},)(?:[^.;“‘\"]{{0,90}}? )??{_MEANS}")
_IS = re.compile(rf"(?:\(\w{{1,5}}\) )?(?:An? |The terms? |An? \w+ is )?{_TERM} (?:is|are|if)\b")
_UNQUOTED_TERM = re.compile(
    r"(?:\(\w{1,5}\) |(?=[A-Z]))(?:The term )?(\w[\w’'-]*(?: [\w’'-]+){0,5}?)"
    r"(?<! the)(?<! by)(?<! any)(?<! other)(?<! of)(?<!This)(?<!That)(?: \(\w+\))?,? "
    r"(?:shall )?means\b(?! of| to| that)"
)
_ENDING = re.compile(r"(?<=\w\w)(?:ies|y|(?<=ss)es|(?<!s)s)\b")
_LONGEST_TERM = 8  # words
_SCOPE = re.compile(r"(?i)\b(?:in|purposes? of) (?:this|these) ([a-z-]+)")
_LIMITING = re.compile(
    r"(?i)notwithstanding|despite|derogat|exception|nothing in|regardless|irrespective|instead of|in lieu|neither"
    r"|exempt|exclu"
    r"|excused|relieved|\bnot\b|no offence|disappl|waive|defence|\bonly\b|cease|inapplicable|subject to|prejudice"
)


class Link(NamedTuple):
    citation: Citation
    bearing: Bearing


class Definition(NamedTuple):
    term: str  # as it is written
    node: Node
    scope: str  # the "section" of "in this section"


class Text:
    """One document's tree, and what is worked out from it when it is first needed."""

    def __init__(self, root: Node) -> None:
        self.root, self.nodes = root, list(root.downward())
        self.divisions = [each for each in self.nodes if each.is_division]
        self._links: dict[Node, list[Link]] = {}

    def links(self, node: Node) -> list[Link]:
        if node not in self._links:
            self._links[node] = list(_links(node))
        return self._links[node]

    @cached_property
    def units(self) -> dict[str, list[Node]]:
        """By label."""
        found: dict[str, list[Node]] = {}
        for each in (each for each in self.nodes if each.is_unit):
            found.setdefault(each.label.lower(), []).append(each)
        return found

    @cached_property
    def in_paragraph(self) -> dict[str, list[Node]]:
        """By the paragraph's anchor."""
        found: dict[str, list[Node]] = {}
        for node in self.nodes:
            for anchor in dict.fromkeys(each.piece.paragraph.anchor for each in node.spans):
                found.setdefault(anchor, []).append(node)
        return found

    @cached_property
    def overriding(self) -> list[tuple[Node, Citation]]:
        likely = (e for e in self.nodes if _LIMITING.search(e.text) or (e.parent and e.parent.leads_in))
        return [(e, link.citation) for e in likely for link in self.links(e) if link.bearing == "overrides"]

    @cached_property
    def definitions(self) -> dict[str, list[Definition]]:
        """By the term's key."""
        found: dict[str, list[Definition]] = {}
        for node in self.nodes:
            for term in dict.fromkeys(_terms(node.text)):
                found.setdefault(" ".join(_singular(term)), []).append(Definition(term, node, _scope(node)))
        return found


def packed(text: Text) -> bytes:
    """For the index, with whatever has been worked out."""
    return pickle.dumps(text)


def unpacked(kept: bytes, document: str) -> Text:
    """Among several archives, a document has another id than it was indexed by."""
    text: Text = pickle.loads(kept)
    for node in text.nodes:
        node.document = document
    return text


def pieces_of(node: Node) -> list[tuple[Piece, Node]]:
    """Its words and those inside it, each with the first provision that has any of them. A title is not among them."""
    found: dict[str, tuple[Piece, Node]] = {}
    for each in node.downward():
        for span in () if each.has_only_a_label and each.children else each.spans:
            found.setdefault(span.piece.anchor, (span.piece, each))
    return list(found.values())


def provisos_of(node: Node) -> Iterator[Node]:
    """What limits it without citing it: a "But" that follows it, or a paragraph beside it headed "Exceptions"."""
    for each in (each for each in node.upward() if each.parent and not each.is_unit and not each.is_division):
        assert each.parent
        siblings = each.parent.children
        following = siblings[siblings.index(each) + 1 :][:1]
        for other in siblings:
            found = other is not each and _PROVISO.match(other.title or other.text)
            if found and (
                (found["headed"] and other is not siblings[0])
                or other in following
                or (other.kind == "text" and each.parent.leads_in)
            ):
                yield other
    yield from (each for each in node.children if _PROVISO.match(each.title or each.text))


def terms_in(text: str, keys: Collection[str]) -> Iterator[str]:
    """The longest that fits, so that "cargo plan" does not bring "cargo"."""
    words, at, firsts = _singular(text) if keys else [], 0, {each.partition(" ")[0] for each in keys}
    while at < len(words):
        runs = (" ".join(words[at : at + size]) for size in range(_LONGEST_TERM, 0, -1))
        key = next((each for each in runs if each in keys), "") if words[at] in firsts else ""
        yield from filter(None, [key])
        at += key.count(" ") + 1


def _singular(text: str) -> list[str]:
    """Its words, without the endings that tell a plural from a singular."""
    return _ENDING.sub("", " ".join(words_of(text))).split()


def _links(node: Node) -> Iterator[Link]:
    text = node.text
    own = node.opening or (node.parent.opening if node.parent and node.parent.is_division else "")
    is_headed = own and re.match(rf"{re.escape(own)}(?![\w(]| [a-z])", text)
    cited = [each for each in citations_of(text) if each.start or not is_headed]
    if cited and any(_AMENDING.search(each.text) for each in node.upward() if each is node or each.leads_in):
        cited = [each if each.law or each.this else replace(each, is_elsewhere=True) for each in cited]
    runs: list[list[Citation]] = []  # those that are listed together bear on it in the same way
    for each in cited:
        if runs and (runs[-1][-1].start == each.start or _JOINS.fullmatch(text, runs[-1][-1].end, each.start)):
            runs[-1].append(each)
        else:
            runs.append([each])
    for run in runs:
        bearing = _bearing(text, run[0], run[-1].end) or (_inherited(node) if run[0].start < 12 else "refers")
        yield from (Link(each, bearing) for each in run)


def _bearing(text: str, first: Citation, end: int) -> Bearing | None:
    before = text[max(0, first.start - 140) : first.start]
    if first.this and not first.labels:
        is_denied = _NOT_OF_THIS.search(before) and not (first.this == "law" and "withstanding" in before[-50:])
        return "overrides" if is_denied or (_CLAUSE_OPENS.search(before) and _NOT_APPLIED.match(text, end)) else None
    if _OVERRIDES.search(before):
        return "overrides"
    return "subject_to" if _SUBJECT.search(before) else "overrides" if _NOT_APPLIED.match(text, end) else None


def _inherited(node: Node) -> Bearing:
    """From the words that lead in to a list of citations."""
    lead_in = node.parent.text[-200:] if node.parent and node.parent.leads_in else ""
    if _SAYS_NOT.search(lead_in) or _OVERRIDES.search(lead_in):
        return "overrides"
    return "subject_to" if _SUBJECT.search(lead_in) else "refers"


def _terms(text: str) -> Iterator[str]:
    if re.search(r"mean|include|refers to|defined|[”’\"] (?:is|are|if)", text):
        for found in _QUOTED_TERMS.finditer(text):
            yield from re.findall(_TERM, found["terms"])
        yield from (found[1] for found in (_IS.match(text), _UNQUOTED_TERM.match(text)) if found)


def _scope(node: Node) -> str:
    above = [each.text[:200] for each in node.upward() if not each.is_division]
    opening = [each.text[:200] for each in node.unit.children[:1] if each.leads_in or not node.label]
    found = next(filter(None, map(_SCOPE.search, (*above, *opening))), None)
    return kind_of(found[1]) if found and found[1] not in ("Regulation", "Regulations", "Rules") else ""
