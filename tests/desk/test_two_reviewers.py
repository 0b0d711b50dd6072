"""Two reviewers act on one case, each from the page that they last loaded."""

import itertools

from desks import FILING, LIKELY
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from liquet.desk.storage import integrity

PEOPLE = st.sampled_from(["Ann", "Bob"])
FACTS = st.sampled_from(["per_shipment_kg", "end_user_declared"])
REPLIES = st.sampled_from(
    ["Largest single shipment: 40 kg", "The end user has not been declared.", "Packaging: ampoule"]
)
_NUMBERS = itertools.count()


class TwoReviewers(RuleBasedStateMachine):
    def __init__(self, desk):
        super().__init__()
        self.desk, self.done, self.refused = desk, [], []
        self.clients = {name: desk.client(cookies={"liquet_name": name}) for name in ("Ann", "Bob")}
        self.entered = None  # the weight that a person last gave, while nothing that followed could bear on it

    @initialize()
    def open(self):
        self.number = self.desk.open(FILING + LIKELY, f"{next(_NUMBERS)}.txt")
        self.pages = dict.fromkeys(self.clients, self.case())

    def case(self):
        return self.desk.get(f"cases/{self.number}")

    def send(self, who, action, method="POST", files=None, **body):
        before, reason = self.case(), f"Change {next(_NUMBERS)}"
        sent = {"json": body | {"version": self.pages[who]["version"], "reason": reason}}
        sent = {"files": files, "data": {"reason": reason}} if files else sent
        answer = self.clients[who].request(method, f"/api/v1/cases/{self.number}/{action}".rstrip("/"), **sent)
        is_stale = not files and self.pages[who]["version"] != before["version"]
        if answer.is_success:
            assert not is_stale
            self.done.append((who, reason))
            self.pages[who] = answer.json()
        else:
            assert answer.status_code in ((409,) if is_stale else (404, 409, 422)) and self.case() == before
            last = self.desk.get(f"cases/{self.number}/history")[-1]
            assert (last["summary"] if is_stale else " ") in answer.json()["error"]
            self.refused.append(reason)
        return answer.is_success

    @rule(who=PEOPLE)
    def load(self, who):
        self.pages[who] = self.case()

    @rule()
    def screen(self):
        self.desk.screen()

    @rule(who=PEOPLE, kilos=st.integers(1, 30))
    def enter(self, who, kilos):
        if self.send(who, "facts/per_shipment_kg/correct", value=kilos):
            self.entered = kilos

    @rule(who=PEOPLE, fact=FACTS, how=st.sampled_from(["accept", "clear", "revert", "supersede", "take-suggestion"]))
    def decide(self, who, fact, how):
        if self.send(who, f"facts/{fact}/{how}") and fact == "per_shipment_kg":
            self.entered = None

    @rule(who=PEOPLE, text=REPLIES)
    def reply(self, who, text):
        if self.send(who, "files", files={"files": ("reply.txt", text)}) and "kg" in text:
            self.entered = None

    @rule(who=PEOPLE, at=st.integers(-1, 0), how=st.sampled_from(["set-aside", "restore"]))
    def file(self, who, at, how):
        if self.send(who, f"files/{self.pages[who]['files'][at]['id']}/{how}") and how == "restore":
            self.entered = None

    @rule(who=PEOPLE)
    def assign(self, who):
        self.send(who, "", "PATCH", assignee=f"Person {next(_NUMBERS)}")

    @rule(who=PEOPLE, how=st.sampled_from(["confirm", "reopen", "screen"]))
    def conclude(self, who, how):
        self.send(who, how)

    @invariant()
    def every_change_is_in_the_history_or_was_refused(self):
        events = self.desk.get(f"cases/{self.number}/history")
        assert [(each["who"], each["reason"]) for each in events if each["reason"]] == self.done

    @invariant()
    def what_was_entered_stands(self):
        assert self.entered is None or self.case()["record"]["reading"]["per_shipment_kg"]["value"] == self.entered


def test_every_change_is_in_the_history_or_was_refused_with_a_message(desk):
    made = []
    run_state_machine_as_test(
        lambda: made.append(TwoReviewers(desk)) or made[-1], settings=settings(max_examples=8, stateful_step_count=25)
    )
    assert any(each.done and each.refused for each in made)
    with desk.database.reading() as connection:
        assert list(integrity.faults(connection)) == []
