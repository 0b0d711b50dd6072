"""Words, reduced so that their forms and spellings compare equal."""

import re
import threading
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import Stemmer


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


AUXILIARIES = word_set(
    "am is are was were be been being has have had having do does did will would shall should can could may might must"
)
PRONOUNS = word_set("i we you he she it they there")
_STOP = (
    AUXILIARIES
    | PRONOUNS
    | word_set(
        "a an the this that these those my our your his her its their me us him them of to for in on at by with from "
        "as into onto and or but so if then than which who whom whose what when where how why also too just very "
        "please any such s t about per via up out over under here yes no not nor neither never none without cannot "
        "one ones some both either yet still already now indeed course quite really"
    )
)
# Words that fit any subject, and so say little about which one is meant.
_LIGHT = (
    "item thing matter case kind type sort number amount quantity value date day status detail information give get go "
    "come take make put hold keep carry use run say provide place happen company business firm applicant "
    "product good material part person people name listed single only all every each whole under many much need "
    "present handle system event involve long current currently see know find confirm note other more like well"
)
_IRREGULAR = (
    "give gave given|take took taken|hold held|keep kept|sell sold sale sales|buy bought|pay paid|make made|send sent|"
    "go goes went gone|come came|get got gotten|run ran|fly flew flown flies|drive drove driven|write wrote written|"
    "tell told|say said|bring brought|build built|leave left|lend lent|spend spent|begin began begun|find found|"
    "forbid forbade forbidden|choose chose chosen|know knew known|show shown|see saw seen|meet met|teach taught|"
    "child children|person people persons|foot feet|grow grew grown|freeze froze frozen|draw drew drawn|lose lost|"
    "withdraw withdrew withdrawn|undertake undertook undertaken|resell resold resale|weigh weight weights|"
    "analyse analysis analyses analytical analytic analyze|notify notice notices notification|sleep slept|"
    "register registration registrations|solicit solicitation|verify verification|certify certification|"
    "dispatch despatch despatched|ship shipment shipments|pack packaging packaged|employee employees|pay payment|"
    "maximum max|minimum min|percent pct|quantity qty|number num nr|year yr yrs|month mo mos mth mths|"
    "advertise advertisement advertisements advert adverts ad ads|licence license licensed licenses licensing"
)
_BASE = {form: forms.split()[0] for forms in _IRREGULAR.split("|") for form in forms.split()}
_WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*(?:'[a-zA-Z]{1,2}\b)?|\d+")
_UN = re.compile(r"(?:un(?!der|i[tovqfs])|non)(\w{2,}(?:ed|able|ing)|paid|sold|safe|fit|lawful|\w{4,}(?:al|ial|ous))")
_SPELLINGS = (
    (re.compile(r"(?<=\w{3})is(e|ed|es|ing|ation|ations|er|ers)$"), r"iz\1"),
    (re.compile(r"(?<=\w{3})our(s|ed|ing)?$"), r"or\1"),
    (re.compile(r"(?<=[bt])re(s?)$"), r"er\1"),
    (re.compile(r"(?<=\w{2})ence(s?)$"), r"ense\1"),
)
_stemmers = threading.local()  # a stemmer is not safe to share


@dataclass(slots=True)
class Token:
    start: int
    end: int
    written: str
    word: str  # in lower case, without a clitic
    stem: str
    opposed: bool  # by un-, non- or -free
    weight: float  # 0 for a function word
    clitic: str = ""  # "n't", "'s"...


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    last: Token | None = None
    for found in _WORD.finditer(text, start, len(text) if end is None else end):
        written = found[0]
        word, stemmed, opposed, weight, clitic = _analysed(written)
        token = Token(found.start(), found.end(), written, word, stemmed, opposed, weight, clitic)
        if last and last.word == "non" and last.end + 1 == token.start:
            token.opposed, token.start = True, last.start
            tokens[-1] = last = token
        elif word == "free" and last and text[last.end : token.start] == "-":
            last.opposed, last.end = True, token.end
        else:
            if word == "to" and last and last.word == "subject":  # together, a preposition
                last.weight = 0
            tokens.append(last := token)
    return tokens


def stem(word: str) -> str:
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english")
    word = _BASE.get(word, word)
    for spelling, replacement in _SPELLINGS:
        word = spelling.sub(replacement, word)
    stemmed: str = _stemmers.english.stemWord(word)
    return stemmed


_LIGHT_STEMS = frozenset(stem(word) for word in _LIGHT.split())


@lru_cache(maxsize=65536)
def _analysed(written: str) -> tuple[str, str, bool, float, str]:
    word = written.casefold()
    if not word.isascii():
        word = "".join(each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each))
    word, _, clitic = word.partition("'")
    if clitic == "t":
        word, clitic = {"won": "will", "can": "can", "shan": "shall"}.get(word, word[:-1]), "n't"
    if word in _STOP and not (written.isupper() and word == "us"):
        return word, word, False, 0, clitic
    opposed = _UN.fullmatch(word)
    stemmed = stem(opposed[1] if opposed else word)
    return word, stemmed, bool(opposed), 0.3 if stemmed in _LIGHT_STEMS or word.isdigit() else 1, clitic
