"""What a schedule's author has said that a fact is not."""

import re
from functools import lru_cache

from liquet.logic.facts import Fact
from liquet.logic.plausible import is_plausible, say_implausible
from liquet.logic.possible import Possible


def never_label_in(fact: Fact, text: str) -> str | None:
    """Word for word but for a plural, since an author may mean to tell two forms of a word apart."""
    words = _words(text)
    return next((each for each in fact.never if _words(each) in words), None)


def implausible(fact: Fact, possible: Possible) -> str | None:
    return None if is_plausible(fact, possible) else f"It was not stated, since {say_implausible(fact, possible)}."


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    return " ".join(["", *(each.removesuffix("s") for each in re.findall(r"[^\W_]+", text.casefold())), ""])
