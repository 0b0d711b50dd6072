"""Prose in a language that Liquet does not read, which must not pass for silence."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from liquet.documents.document import Dossier, Unread

_SENTENCE = re.compile(r"(?:[^.!?:\t\n。]|\n(?=[^\W\dA-Z]))+")
_ENGLISH = frozenset("the and of to is are was that with for have has not our this it from by be or".split())  # noqa: SIM905
_FOREIGN = frozenset(
    """de la el le les des du et est une der die das und ist nicht wir het een van niet og och att er det til il di che
    que en los las por para com uma nie jest na se ve bir ja ei ole yang dan ang wa""".split()  # noqa: SIM905
)
_SMALL_WORD = re.compile(r"(?<!\S)[^\W\dA-Z]+(?![\w-])")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")
_FEWEST_WORDS, _SURE = 5, 0.95


def with_languages(dossier: Dossier) -> Dossier:
    found = ((each.name, _other_language(each.text)) for each in dossier.documents)
    unread = (
        Unread(name, f"it has prose in {language}, and only English is read") for name, language in found if language
    )
    return replace(dossier, unread=tuple(dict.fromkeys((*dossier.unread, *unread))))


def _other_language(text: str) -> str | None:
    """Its name in English. Names and lists of terms are no prose."""
    foreign = [each[0] for each in _SENTENCE.finditer(text) if _may_be_foreign(each[0])]
    if not foreign:
        return None
    code, chance = _identifier().classify(" ".join(sorted(foreign, key=len)[-20:])[:4000])
    if code in ("en", "la", "zxx") or chance < _SURE:
        return None
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


def _may_be_foreign(sentence: str) -> bool:
    """The identifier takes a second to load, so it is asked only about these."""
    if len(_UNSPACED.findall(sentence)) > 9:
        return True
    words = _SMALL_WORD.findall(sentence)
    if len(words) < _FEWEST_WORDS or 2 * len(words) <= len(sentence.split()):
        return False
    english, foreign = sum(each in _ENGLISH for each in words), sum(e in _FOREIGN or not e.isascii() for e in words)
    return foreign > english or (not english and len(words) > 2 * _FEWEST_WORDS)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
