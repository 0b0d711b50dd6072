"""The names of laws: those that a text mentions, and whether a document goes by one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from liquet.archive.files.profile import Profile
from liquet.archive.indexing.terms import words_of

_FORMAL = "Act|Regulations?|Order|Directive|Decision"  # whose short titles differ by as little as a word
_KINDS = rf"{_FORMAL}|Code|Rules|By-?e?-?laws?|Ordinance|Statutes?|Law|Constitution|Convention|Treaty|Charter|Measure"
_WORD = r"(?!(?:The|Under|In|Does|Do|Is|What|See|Per|This|That|These|Of|Show|Explain|Quote)\b)[A-Z][\w’'.&-]{0,30}"
_ASIDE = r"\((?=[A-Z])[^()]{3,120}\)"
_JOINED = rf"(?:{_WORD}(?:,? (?:(?:\d{{4}} )?{_ASIDE} )*(?:(?:and|of|for|at|on|to|with|in|etc\.?|&|the) ){{0,2}}))"
_YEAR = r"(?:1[5-9]|20)\d\d"
NAME = (
    r"(?:(?:Council |Commission )?(?:Implementing |Delegated |Framework )?(?i:Regulation|Directive|Decision) "
    r"(?:\((?i:E[A-Z]{1,2}|Euratom)[\w, ]{0,10}\) |E[UC] )?(?:No\.? ?)?|S\.? ?I\.? )"
    r"\d{2,4}/\d{1,4}(?:/[A-Z]{2,4})?"
    r"|\b\d{1,2} ?(?i:C\.? ?F\.? ?R|U\.? ?S\.? ?C(?:\.?A|ode)?)\b\.?"
    rf"|\b{_JOINED}{{1,12}}(?:{_KINDS})\b(?! \(?[\dIVX]{{1,3}}\b)"
    rf"(?: \((?:Northern Ireland|NI)\))?(?:,? (?:of )?{_YEAR})?"
)
LOOSE_NAME = (
    rf"(?i:(?:(?!(?:this|that|the|an?|under|is|do|does)\b)[\w’'-]{{1,30}} ){{1,7}}?(?:{_KINDS})\b(?: {_YEAR})?)"
)
SHORT_NAME = rf"(?:(?:UK|EU) )?(?:(?![IVX]+\b)[A-Z][A-Za-z]?[A-Z][A-Za-z]{{0,5}}\d?\b|(?:[A-Z]\.){{2,5}})(?: ?{_YEAR})?"
ENDS_AS_A_LAW = re.compile(rf"\b(?:{_KINDS}|{_YEAR})\W*$")
_NAME = re.compile(NAME)
_RUNS_ON = re.compile(rf"[A-Z]\D* [a-z]+ (?:{NAME})")
_IN_BRACKETS = re.compile(rf"\((?:the )?[“‘]?({NAME}|{SHORT_NAME}|[A-Z]+ ?\d Directive)[”’]?\)(?! (?:{_KINDS}|\())")
_CODE = re.compile(
    r"(?i)(?<![\d.])(\d{1,2})[ _-]?(c\.? ?f\.? ?r|u\.? ?s\.? ?c)|\b(cfr|usc)[/_-](?:title-?)?(\d{1,2})\b"
)
_CODE_TITLE = re.compile(r"(?i)\btitle[ _-]?(\d{1,2})\b")
_NUMBER = re.compile(r"(?<![\d/])\d{2,4}/\d{1,4}(?![\d])")
_OF_ANOTHER = re.compile(r"(?i)\b(?:repealing|amending|implementing|supplementing|made under)\b(?<!^implementing)")
_COMMENTARY = re.compile(r"(?i)\b(?:guid(?:e|ance|elines)|notes?|commentary|summary|faq|explained|memorandum)\b")
_PLACE = r"(?:part|chapter|subpart|subchapter|section|sec|article|art|reg|schedule|annex|division|recital)s?"
_PLACE_FOLDER = re.compile(rf"(?i)(?:(?:^|/){_PLACE}(?:[-_ ]?(?:\d|[ivx]+\b|[a-z]\b)[^/]*)?)+$")
_FILLERS = frozenset(("the", "of", "and", "for", "at", "on", "to", "with", "in", "etc"))


class Name(NamedTuple):
    written: str
    key: str  # a number such as 2016/679, a code such as "40 cfr", or else its words
    year: str = ""

    @property
    def is_code(self) -> bool:
        return self.key.endswith((" cfr", " usc"))

    @property
    def is_of_a_guide(self) -> bool:
        return _is_commentary(self.written)


class Identity(NamedTuple):
    law: str  # the same for all the documents of one law
    names: tuple[Name, ...]
    words: frozenset[str]  # of its id and titles
    code_title: str  # the 40 of "Title 40"
    is_commentary: bool
    titles: frozenset[tuple[str, ...]]  # the words of each

    def is_titled(self, name: Name) -> bool:
        return tuple(words_of(name.written)) in self.titles

    def has_name(self, name: Name) -> bool:
        """All of it, and not just its end or its initials."""
        return any(each.key == name.key for each in self.names[:1])

    def goes_by(self, name: Name) -> bool | None:
        """None, where a code is cited and the document does not say what it is from."""
        if name.is_code and not any(each.is_code for each in self.names):
            return self.code_title == name.key.split()[0] if self.code_title else False if self.names else None
        if self.is_titled(name) or any(_is_called(each, name) for each in self.names):
            return True
        words = {*name.key.split(), *filter(None, [name.year])}
        is_title = re.search(rf"(?i) (?:{_FORMAL})$", name.key) and any(" " in each.key for each in self.names)
        return not is_title and "/" not in name.key and words <= self.words


def name_of(written: str) -> Name:
    if code := _CODE.search(written):
        return Name(written, f"{code[1] or code[4]} {re.sub(r'[. ]', '', code[2] or code[3]).lower()}")
    if number := _NUMBER.search(written):
        return Name(written, number[0])
    plain = re.sub(rf"(?<=[A-Z])(?={_YEAR})", " ", re.sub(r"(?<=\b[A-Z])\.(?=[A-Z]\.)", "", written))
    words = [each for each in words_of(plain) if each not in _FILLERS]
    year = words.pop() if words[1:] and re.fullmatch(_YEAR, words[-1]) else ""
    return Name(written, " ".join(words), year)


def names_in(text: str) -> list[Name]:
    return [name_of(each[0]) for each in _NAME.finditer(text)]


def identity_of(profile: Profile) -> Identity:
    """The heading that a part is named after may name any other law, so it does not count."""
    folder, _, stem = profile.id.rpartition("/")
    title, place = (profile.title.partition(": ")[0], folder) if profile.is_part else (profile.title, profile.id)
    titles, folder = [title, *profile.aliases, *profile.headlines[:3], *profile.called], _PLACE_FOLDER.sub("", folder)
    slugs = [re.sub(r"[-_]+", " ", each).title() for each in (stem * (not profile.is_part), folder.rpartition("/")[2])]
    names = [name for each in titles for name in _own_names(each)]
    names = names or [name for each in slugs for name in names_in(each)][:1]
    titles = [_OF_ANOTHER.split(each)[0] for each in titles]
    names += [name_of(each) for each in profile.aliases]
    about = " ".join([*titles, place, *profile.tags, profile.resource, "" if names else profile.description])
    names += [name_of(each[0]) for each in [_CODE.search(about)] if each]
    first = next((each for each in names if each.is_code), names[0] if names else None)
    source = profile.source.sha256 if profile.source and profile.is_part else ""
    law = source or (f"{first.key} {first.year}" if first else f"{folder}/")
    words = frozenset(
        words_of(
            " ".join(
                [*titles[: len(titles) - len(profile.called)], *(e.written for e in names), place.replace("_", " ")]
            )
        )
    )
    is_commentary = _is_commentary(re.split("[:§]", profile.title)[0])
    code_title = found[1] if (found := _CODE_TITLE.search(about)) else ""
    in_full = frozenset(tuple(words_of(each)) for each in titles_of(profile))
    return Identity(law, tuple(names), words, code_title, is_commentary, in_full)


def titles_of(profile: Profile) -> list[str]:
    """What a person may call it by, in full."""
    return [profile.title.partition(": ")[0] if profile.is_part else profile.title, *profile.aliases, *profile.called]


def _is_commentary(title: str) -> bool:
    """The word may also be part of a law's own name, as in "Bank Notes Act"."""
    return bool(_COMMENTARY.search(_NAME.sub(lambda name: name[0] * bool(_COMMENTARY.match(name[0])), title)))


def _own_names(title: str) -> Iterator[Name]:
    """The first, and any short one in brackets. The others are those that it amends or speaks of."""
    own, _, rest = (title.title() if title.isupper() else title).partition(": ")
    if _RUNS_ON.fullmatch(own) and not (_OF_ANOTHER.search(own) or _COMMENTARY.search(own)):
        yield name_of(own)  # "Use of Halls by Schools Order" is not the law of every "Schools Order"
    yield from (names_in(_OF_ANOTHER.split(own)[0]) or names_in(rest) * bool(re.search(r"\d", own)))[:1]
    yield from (name_of(each) for each in _IN_BRACKETS.findall(own) if each not in ("EU", "EC", "EEC"))


def _is_called(own: Name, name: Name) -> bool:
    if name.year and own.year and name.year[-len(own.year) :] != own.year:
        return False
    whole, cited = (each.key.removeprefix("eu ").split() for each in (own, name))
    initials = "".join(each[0] for each in whole)
    is_end = whole[-len(cited) :] == cited and not re.search(rf"(?i)\b(?:{_FORMAL})$", name.key)
    is_initials = len(whole) > 1 and cited in ([initials], [initials[:-1], whole[-1]])
    is_clipped = ". " in name.written and len(whole) == len(cited) and all(map(str.startswith, whole, cited))
    return whole == cited or is_end or is_initials or is_clipped
