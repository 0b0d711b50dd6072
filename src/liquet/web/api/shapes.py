"""What the API takes and gives."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from sqlalchemy import Connection

from liquet.desk.cases import workflow, worklist
from liquet.desk.cases.case import Case, State, changing
from liquet.desk.deadlines.obligations import obligations_of
from liquet.desk.deadlines.renewal import renewed_by
from liquet.desk.filers.listing import filer_of
from liquet.desk.filers.standing import offers
from liquet.desk.reviewing.entered_values import Selection
from liquet.desk.storage import texts
from liquet.safe_text import one_line, printable
from liquet.web.context import DeskContext

Line = Annotated[str, Field(max_length=200), AfterValidator(one_line)]
Words = Annotated[
    str, Field(max_length=20_000), AfterValidator(lambda text: printable(text.replace("\r\n", "\n")).strip())
]
Offset = Annotated[int, Field(ge=0, lt=2**31)]
Cell = bool | int | Annotated[float, Field(allow_inf_nan=False)] | Words
Value = Cell | list[Words] | list[dict[str, Cell | None]]
Format = Literal["json", "jsonl", "csv", "xlsx", "html"]
Blank = BeforeValidator(lambda given: given or None)  # a form sends "" for nothing


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Refusal(BaseModel):
    error: str


class Reasoned(Body):
    reason: Words = ""


class Change(Reasoned):
    version: Offset = Field(description="Of the case, as the caller last saw it.")


class Assignment(Reasoned):
    """A key that is left out stays as it is."""

    assignee: Line | None = None
    due: Annotated[date | None, Blank] = None


class Plan(Change, Assignment):
    """A key that is left out stays as it is."""

    awaiting_filer: bool | None = None


class Quoted(Body):
    """The words themselves, or else a source with a start and an end in code points."""

    quote: Annotated[str, Field(max_length=20_000)] = ""
    source: str | None = None
    start: Offset | None = None
    end: Offset | None = None

    @property
    def selection(self) -> Selection:
        return Selection(self.quote, self.source, self.start, self.end)


class Correction(Change):
    """A value that no quote bears out needs a reason."""

    value: Value | None = Field(None, description='As a person would type it: "4 to 6 kg". By default, the quote\'s.')
    evidence: Quoted | None = None


class Supposed(Body):
    facts: dict[str, Value | None] = Field(description="Null stands for not stated.")


class Wanted(BaseModel):
    q: Line = Field("", description="Words, or their beginnings, in a case's name or text.")
    state: Annotated[State | None, Blank] = None
    schedule: Line = ""
    assignee: Line = Field("", description='"-" for nobody.')
    claim: Line = Field("", description='"-" for none.')
    overdue: bool = False
    sort: worklist.Sort = "urgency"
    descending: bool = False

    @property
    def filter(self) -> worklist.Filter:
        return worklist.Filter(self.q, self.state, self.schedule, self.assignee, self.claim, self.overdue)


class Listing(Wanted):
    limit: int = Field(50, ge=1, le=500)
    offset: Offset = 0

    def numbers(self, connection: Connection) -> list[int]:
        part = {"limit": self.limit, "offset": self.offset}
        return worklist.numbers(connection, self.filter, self.sort, descending=self.descending, **part)


class CaseSummary(BaseModel):
    id: int
    name: str
    version: int
    state: State
    schedule: str
    schedule_version: int
    claim: str | None
    to_check: int = Field(description="How many flags, and facts that could change the claim, wait for a person.")
    questions: int
    assignee: str | None
    due: str | None
    error: str | None
    opened_at: str
    changed_at: str


class File(BaseModel):
    id: int
    name: str
    sha256: str
    size: int
    round: int = Field(description="1 for the filing, and one more for each reply.")
    set_aside: bool


class Source(BaseModel):
    id: int
    name: str
    file: int
    pages: int


class Offer(BaseModel):
    fact: str
    value: str
    case: int
    received: str
    quotes: list[str]


class CaseDetail(CaseSummary):
    record: dict[str, Any] | None = Field(description="As `liquet screen` writes it, with the reviewers' changes.")
    facts_to_check: list[str] = Field(description="The doubtful ones, with those that could change the claim first.")
    facts_to_tick: list[str] = Field(
        description="Those under the claim or a total that were read from prose, and not reviewed."
    )
    files: list[File]
    sources: list[Source]
    filer: str | None
    offers: list[Offer] = Field(
        description="Standing facts that this case leaves out, from the filer's confirmed ones."
    )
    broken_total: dict[str, Any] | None = Field(description="What other filings would now make of a confirmed case.")
    obligations: list[dict[str, Any]] = Field(description="Of the claim last confirmed, each with `due` and `met`.")
    renews: int | None
    renewal: int | None

    @classmethod
    def of(cls, case: Case, desk: DeskContext) -> "CaseDetail":
        [summary] = worklist.summaries(case.connection, [case.id])
        files = [File(**each._asdict(), set_aside=each.name in case.review["set_aside"]) for each in case.files]
        sources = [
            Source(id=each.id, name=each.name, file=each.file_id, pages=len(each.page_starts))
            for each in texts.outlines(case.connection, case.id)
        ]
        doubts = case.doubts
        return cls(
            **summary,
            record=dict(desk.shown(case.record)) if case.record else None,
            facts_to_check=[*doubts.pressing, *doubts.others],
            facts_to_tick=workflow.to_tick(case),
            files=files,
            sources=sources,
            filer=filer_of(case.connection, case.id),
            offers=[
                Offer(fact=name, value=each.value, case=each.case, received=each.received, quotes=each.quotes)
                for name, each in offers(case).items()
            ],
            broken_total=case.broken_total,
            obligations=list(map(dict, obligations_of(case))),
            renews=case.renews,
            renewal=renewed_by(case),
        )


def changed(desk: DeskContext, number: int, version: int | None, change: Callable[[Case], None]) -> CaseDetail:
    with changing(desk.database, number, version) as case:
        change(case)
        case.save()
        return CaseDetail.of(case, desk)
