"""Which language a text is in, and the words of it that say nothing about a subject."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import regex
import Stemmer
import tantivy

ENGLISH = "en"
_NAMES = {
    "en": "english", "no": "norwegian", "da": "danish", "sv": "swedish", "de": "german", "nl": "dutch",
    "fr": "french", "es": "spanish", "it": "italian", "pt": "portuguese", "fi": "finnish", "hu": "hungarian",
    "ru": "russian", "tr": "turkish", "id": "indonesian", "ro": "romanian", "ca": "catalan", "el": "greek",
    "ar": "arabic", "hi": "hindi", "ne": "nepali", "ta": "tamil", "hy": "armenian", "eu": "basque", "ga": "irish",
    "lt": "lithuanian", "sr": "serbian", "et": "estonian", "yi": "yiddish",
}  # fmt: skip
_CODES = {name: code for code, name in _NAMES.items()} | {"nb": "no", "nn": "no", "norsk": "no", "deutsch": "de"}
_LISTED = ("en", "no", "da", "sv", "de", "nl", "fr", "es", "it", "pt", "fi", "hu", "ru")  # tantivy has stop words
_SCRIPTS = {"Greek": "el", "Arabic": "ar", "Devanagari": "hi", "Tamil": "ta", "Armenian": "hy", "Cyrillic": "ru"}
_SCRIPT = regex.compile("|".join(rf"(?P<{code}>\p{{{script}}})" for script, code in _SCRIPTS.items()))
COMPOUNDING = frozenset(("no", "da", "sv", "de", "nl", "fi", "hu", "et"))

# What tantivy's lists lack. A question's words are rare in documents, so they would pass for its subject.
_MORE = {
    "en": "i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers "
    "herself its itself them theirs themselves what which who whom whose when where why how am were been being "
    "have has had having do does did doing done can could shall should would may might must those from about "
    "than so too very just also any some each both many much s t d ll m re ve don doesn didn isn aren wasn weren "
    "hasn haven hadn wouldn couldn shouldn cannot im ive nor because while here upon whether please",
    "no": "hvilket hvorfor mange mye slags ifølge",
    "da": "hvem hvilken hvilket hvilke hvornår hvordan hvorfor",
    "sv": "när hur vilken vilket många",
    "de": "wer wen wem wessen wann warum wieso wieviel viele",
    "nl": "welke welk wanneer waar waarom hoeveel",
    "fr": "quoi où quand comment pourquoi combien quel quelle quels quelles",
    "es": "cuál cuáles cuándo dónde cómo quién cuánto cuántos cuántas",
    "it": "cosa quando quale quali perché",
    "pt": "quais onde quanto quantos porque",
    "tr": "ve bir bu için ile olarak daha çok gibi ne nedir nasıl hangi kim mi mı",
    "id": "yang dan di dengan untuk dari ini itu tidak pada adalah apa siapa kapan bagaimana",
    "ro": "și şi în să este pentru care din cu sunt cine când unde cum",
    "ca": "amb els és dels però aquest aquesta són què",
    "el": "και το να του η της με που την από για τα ο είναι τι ποιος πότε",
    "ar": "في من على إلى أن عن ما هو هي متى أين كيف هل ماذا",
    "hi": "का की के है हैं में और से को ने पर यह था थे क्या कौन कब कहाँ क्यों कैसे",
}
_DETECTED = tuple(dict.fromkeys([*_LISTED, *_MORE, *_SCRIPTS.values()]))
_SAMPLE = 250  # words
_one_at_a_time = threading.Lock()  # a stemmer keeps state


def declared(written: str) -> str | None:
    """From a code such as nb-NO, or a name."""
    first = regex.split(r"[-_ ,]", written.casefold())[0]
    return first if first in _NAMES else _CODES.get(first)


def detect(words: Sequence[str], among: Sequence[str] = _DETECTED) -> str:
    """By its script, or else its commonest words. The first of those to choose among wins a tie."""
    sample = " ".join(words[:_SAMPLE])
    codes = list(map(_stop_finder(*dict.fromkeys(among)), sample.split()))
    count, found = len(codes), Counter("".join(codes).split())
    if among[0] == ENGLISH and count - found[ENGLISH] < 0.7 * count and count > 40:
        return ENGLISH  # no other language comes near
    if len(sample.encode("latin-1", "ignore")) < 0.7 * len(sample):
        for code, letters in Counter(str(each.lastgroup) for each in _SCRIPT.finditer(sample)).items():
            if code in among and letters > len(sample) / 3:
                return code
    best = max(among, key=found.__getitem__)
    return best if count - found[best] <= 0.92 * count else among[0]


@cache
def _stop_finder(*languages: str) -> Callable[[str], str]:
    """For a word, the languages in which it is a stop word, each with a space after it."""

    def find(word: str) -> str:
        is_stop = not _without_stop_words(*languages).analyze(word)
        return "".join(f"{code} " for code in _stops_in(word, languages)) if is_stop else ""

    return lru_cache(100_000)(find)


def stems(words: Sequence[str], language: str) -> list[str]:
    with _one_at_a_time:
        found: list[str] = _stemmer(language).stemWords(words)
    return found


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(_NAMES[language], 100_000)


def stop_words_among(words: Sequence[str], language: str) -> set[str]:
    return set(words).difference(_without_stop_words(language).analyze(" ".join(words)))


@cache
def _stops_in(word: str, languages: tuple[str, ...]) -> list[str]:
    return [code for code in dict.fromkeys(languages) if not _without_stop_words(code).analyze(word)]


@cache
def _without_stop_words(*languages: str) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    for listed in (each for each in languages if each in _LISTED):
        builder = builder.filter(tantivy.Filter.stopword(_NAMES[listed]))
    more = [word for each in languages for word in _MORE.get(each, "").split()]
    return builder.filter(tantivy.Filter.custom_stopword(more)).build()
