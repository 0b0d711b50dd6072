"""The closed classes of words by which a clause is accounted for without a model.

The safety lies in HARMLESS: a word that is neither in it nor the fact's own stops the clause from being stated.
The other classes only guard against what stands around a clause that has been accounted for.
"""

import re
from collections.abc import Iterable
from operator import attrgetter

from liquet.reading.english.tokens import Token, word_set

HARMLESS = word_set(
    """a an the this these that our my own we i it there here is are am has have got do does be been being of in on
    at by for with to as into within throughout across during and also too now currently present presently already
    still indeed fully duly exactly just course fact case but so you us me from under well either both yet moment
    today itself themselves"""
)
"""These add nothing to what the fact's own words say."""

AFFIRMING = re.compile(
    r"(?i)(?:(?:i|we) (?:can |hereby )?(?:confirm|declare|certify|state)|please note)(?: that)? "
    r"|for (?:the|your) records?"
)
"""A clause may open with these."""

LINKING = word_set(
    """come comes go goes stand stands amount amounts amounted lie lies off total totals totalling altogether
    overall all measure measures run runs use uses hold holds keep keeps kept get gets take takes number figure up out
    way whole only over via per full complete solely wholly entirely made put which any single weigh weighs
    weight"""
)
"""These are harmless where they tie a fact to a figure or a choice, and not in a yes or no."""

ASKING = word_set(
    """what which when where who how much many you your any please give enter state list tick yes no y n if
    applicable answer response value entry detail details item description kind sort type name no nr date or was
    were did everything style"""
)
"""These are harmless in a label or a question."""

GENERIC = word_set("item product goods material applicant business firm company")
"""These can stand for a subject that the schedule itself names in such a word."""

PRONOUNS = word_set("it they he she their his her its this these that")
PAST = word_set("was were had did")
_NEGATORS = word_set("not no never none neither nor nobody nothing without cannot")


def _forms(words: str) -> frozenset[str]:
    endings = ("", "s", "d", "ed", "led", "ped", "ly")
    return frozenset(
        each for word in words.split() for each in (*(word + e for e in endings), f"{word.removesuffix('e')}ing")
    )


_UNSURE = _forms(
    """if unless whether once until assume suppose would could might may should must shall will ought perhaps maybe
    probably possibly likely unlikely apparently presumably allegedly supposedly reportedly seem appear think
    thought believe reckon guess suspect doubt hope expect intend plan propose want wish aim consider estimate
    forecast say said tell told claim hear rumour according ask wonder unsure unknown checked remember recall
    evidence true untrue false deny denied pretend imagine example instance rule regulation guidance leaflet law
    require limit threshold"""
)
_ELSEWHERE = _forms(
    """neighbour neighbor friend brother sister cousin father mother son daughter uncle aunt wife husband partner
    competitor rival predecessor previous former another other unlike next second old ago originally last past
    future different except apart exclude plus further"""
) - {"lasts"}
_TAKES_BACK = _forms(
    """correction corrected mistake mistaken error erroneous wrong incorrect typo misread misprint disregard ignore
    scratch retract ps postscript"""
)
_CHANGES = _forms(
    """actually sorry oops meant instead update amend revise change longer lapse expire cancel revoke withdraw
    withdrawn withdrew suspend cease stop remove void"""
)
_UNSETTLING, _TURNING = _UNSURE | _ELSEWHERE | _TAKES_BACK, _TAKES_BACK | _CHANGES
_word = attrgetter("word")


def is_negator(token: Token) -> bool:
    return token.word in _NEGATORS or token.clitic == "n't"


def negators(tokens: Iterable[Token]) -> list[Token]:
    return [each for each in tokens if each.word in _NEGATORS or each.clitic == "n't"]


def unsettling(tokens: Iterable[Token]) -> list[Token]:
    """The words that may make a guess, a plan or a rule of what is near them, or another's affair."""
    return [e for e in tokens if (e.word in _UNSETTLING or e.clitic in ("ll", "d")) and e.written != "May"]


def points_elsewhere(tokens: Iterable[Token]) -> bool:
    return not _ELSEWHERE.isdisjoint(map(_word, tokens))


def takes_back(tokens: Iterable[Token]) -> bool:
    return not _TAKES_BACK.isdisjoint(map(_word, tokens))


def may_change(tokens: Iterable[Token]) -> bool:
    return not _CHANGES.isdisjoint(map(_word, tokens))


def turning(tokens: Iterable[Token]) -> list[Token]:
    """The words that take something back, or may change it."""
    return [each for each in tokens if each.word in _TURNING]
