"""Prose in a language that Liquet does not read, which must not pass for silence."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from liquet.documents.document import Dossier, Unread

_SENTENCE = re.compile(r"(?:[^.!?:\t\n。]|\n(?=[^\W\dA-Z]))+")
_ENGLISH = re.compile(r"(?i)\b(?:the|and|of|to|is|are|was|that|with|for|have|has|not|our|this|it|from|will|be|or)\b")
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
    foreign = [each for each in _SENTENCE.findall(text) if _is_prose(each) and not _ENGLISH.search(each)]
    if not foreign:
        return None
    code, chance = _identifier().classify(" ".join(sorted(foreign, key=len)[-20:])[:4000])
    if code in ("en", "la", "zxx") or chance < _SURE:
        return None
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


def _is_prose(sentence: str) -> bool:
    words = _SMALL_WORD.findall(sentence)
    return (len(words) >= _FEWEST_WORDS and 2 * len(words) > len(sentence.split())) or len(
        _UNSPACED.findall(sentence)
    ) > 9


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
