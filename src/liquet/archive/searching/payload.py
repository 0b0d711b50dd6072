"""What a search answers: plain JSON, whose shape these types describe."""

from typing import Any, Literal, NotRequired, TypedDict, get_args

from liquet.archive.files.profile import Trust

FORMAT = 1
Finding = Literal["found", "doubtful", "not_found"]
Rule = Literal["no_match", "weak_match", "below_rank", "over_budget", "excluded", "unreadable"]
Role = Literal["cited", "match", "lead_in", "continuation", "subject_to", "exception", "definition", "reference"]
Omission = Literal["over_budget", "below_rank", "too_long", "excluded", "not_held"]
Period = dict[str, str]  # "from" and "until", where they are known
FINDINGS, RULES = get_args(Finding), get_args(Rule)
NOT_SUFFICIENT = "[sourced-not-sufficient]"


class Passage(TypedDict):
    anchor: str
    text: str
    section: NotRequired[str]
    path: NotRequired[str]  # this and the rest only in a legal text
    role: NotRequired[Role]
    why: NotRequired[str]


class LeftOut(TypedDict):
    """A provision that belongs with a passage, and was not delivered in full."""

    path: str
    role: Role
    why: str
    rule: Omission
    document: NotRequired[str]  # this and the rest unless it is not held
    anchor: NotRequired[str]  # of the first passage that is missing
    passages: NotRequired[int]  # how many are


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
    in_force: NotRequired[Period]
    other_versions: NotRequired[dict[str, Period]]  # by document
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
    left_out: NotRequired[list[LeftOut]]
    warnings: NotRequired[list[str]]
    broken: NotRequired[dict[str, str]]  # what is wrong, by document
    ledger: NotRequired[dict[str, Rule]]
