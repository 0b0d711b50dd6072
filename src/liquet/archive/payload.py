"""What a search answers: plain JSON, whose shape these types describe."""

from typing import Any, Literal, NotRequired, TypedDict, get_args

from liquet.archive.card import Trust

FORMAT = 1
Finding = Literal["found", "doubtful", "not_found"]
Rule = Literal["no_match", "weak_match", "below_rank", "over_budget", "excluded", "unreadable"]
FINDINGS, RULES = get_args(Finding), get_args(Rule)
NOT_SUFFICIENT = "[sourced-not-sufficient]"


class Passage(TypedDict):
    anchor: str
    text: str
    section: NotRequired[str]


class Excerpt(TypedDict):
    document: str
    title: str
    tier: Literal["A", "B"]
    trust: Trust
    adjudication: str
    restricted: NotRequired[bool]  # only where it is
    status: NotRequired[str]  # unless it is stable
    stale: NotRequired[bool]
    citable: NotRequired[bool]  # only where it is not
    note: NotRequired[str]
    resource: NotRequired[str]
    unread: NotRequired[list[str]]
    passages: list[Passage]


class Payload(TypedDict):
    format: int
    question: str
    ref: str
    k: int
    limit: int
    spent: int
    finding: Finding
    confidence: float
    considered: int
    delivered: int
    withheld: int
    withheld_by_rule: dict[Rule, int]
    excerpts: list[Excerpt]
    options: NotRequired[dict[str, Any]]  # any others that were given
    warnings: NotRequired[list[str]]
    broken: NotRequired[dict[str, str]]  # what is wrong, by document
    ledger: NotRequired[dict[str, Rule]]
