"""The web form in Chromium, with no network."""

import json
from fractions import Fraction
from random import Random

import pytest
from filling import Chance, answers, read
from playwright.sync_api import expect

import liquet
from liquet.forms.rules import always_asked
from liquet.forms.write import make_form
from liquet.logic import evaluate
from liquet.logic.causes import unsettled
from liquet.logic.decide import bearing_on_claim, with_effective_date
from liquet.logic.evaluate import MET, NOT_MET, OPEN, CachedFacts, amounts, is_out_of_scope, truth
from liquet.logic.possible import Range
from liquet.logic.syntax import Among, Includes, Listing, may_be_negative, parts
from liquet.logic.syntax import Test as Rule
from liquet.logic.workings import completed, with_parts

FILL = """(given) => {
  for (const body of form.querySelectorAll("tbody")) while (body.rows.length < 4) addRow(body);
  for (const each of controlsIn(form)) {
    if (isButton(each)) each.checked = given[each.name] === (each.type === "radio" ? each.value : true);
    else each.value = given[each.name] ?? "";
  }
  refresh();
}"""
TRY = f"""(all) => all.map((given) => {{
  ({FILL})(given);
  const facts = completed(rules, factsOf(data.facts, answersGiven(), rules)), [effective, dating] = rules.effective;
  if (facts.has(dating)) facts.set(effective, facts.get(dating));
  const end = ([at, open]) => (isEndless(at) ? "-" : `${{at.n}}/${{at.d}}${{open ? "o" : ""}}`);
  const say = (one) => one.low && endsOf(one).map(end).join(" ");
  const values = rules.nodes.map((each) => truth(each, facts) ?? amounts(each, facts).map(say).join());
  return JSON.stringify([questions.filter((each) => !each.hidden).map((each) => each.dataset.fact), values]);
}})"""


@pytest.fixture
def opened(chromium, tmp_path):
    troubles = []
    with chromium.new_context(offline=True) as context:
        context.on("request", lambda each: each.url.startswith(("file:", "blob:")) or troubles.append(each.url))
        context.on("weberror", lambda each: troubles.append(each.error))
        context.on("console", lambda each: troubles.append(each.text))

        def page_of(schedule, only=None):
            (file := tmp_path / "form.html").write_bytes(make_form(schedule, "html", only))
            (page := context.new_page()).goto(file.as_uri())
            return page

        yield page_of
    assert troubles == []


@pytest.fixture
def without_lists(monkeypatch):
    """The engine, knowing no more of the schedule's lists than the page does."""
    knowing = evaluate._passes

    def passes(test, value, facts):
        match test:
            case Among(_, Listing(name)) | Includes(_, Listing(name)) if name:
                return OPEN
        return knowing(test, value, facts)

    monkeypatch.setattr(evaluate, "_passes", passes)


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    return download.value.path()


def nodes_of(schedule):
    """In the page's order."""
    found = {}

    def visit(node):
        if id(node) not in found:
            list(map(visit, parts(node)))
            found[id(node)] = node

    for one in sorted(schedule.exemptions, key=lambda each: each.rank):
        list(map(visit, (one.requires, *one.term.values(), *one.due.values())))
    return list(found.values())


def said(interval):
    ends = (interval.low, interval.low_open), (interval.high, interval.high_open)
    return " ".join("-" if isinstance(e, float) else f"{e.numerator}/{e.denominator}{'o' * o}" for e, o in ends)


def still_asked(schedule, given, facts):
    names = [*always_asked(schedule), *bearing_on_claim(schedule, facts)]
    for one in sorted(schedule.exemptions, key=lambda each: each.rank):
        if truth(one.requires, facts) is not NOT_MET and not is_out_of_scope(one.requires, facts):
            names += [e.name for day in (*one.term.values(), *one.due.values()) for e in unsettled(day, facts)]
        if truth(one.requires, facts) is MET:
            break
    names = {*with_parts(schedule, names, given), *given}
    return [name for name, fact in schedule.facts.items() if name in names and not fact.judged]


@pytest.mark.parametrize("name", ["harbour", "language", "northgate", "us-tsca", "us-overtime", "uk-audit"])
def test_its_logic_is_the_engines(name, opened, harbour, northgate, root, without_lists):
    own = {"harbour": harbour, "northgate": northgate, "language": root / "tests/schedule/language/schedule.yaml"}
    schedule = own[name] if name in ("harbour", "northgate") else liquet.load_schedule(own.get(name, name))
    chance, nodes, hidden = Chance(schedule, Random(1)), nodes_of(schedule), set()
    cases = [chance.facts(chance.random.random()) for _ in range(100 if name == "harbour" else 8)]
    results = opened(schedule).evaluate(TRY, [answers(schedule, each) for each in cases])
    for given, (shown, values) in zip(cases, map(json.loads, results), strict=True):
        rests = {each.rest: (Range(None if may_be_negative(each) else Fraction(0), None),) for each in schedule.totals}
        facts = CachedFacts(with_effective_date(schedule, completed(schedule, given), None) | rests)
        for node, value in zip(nodes, values, strict=False):
            if isinstance(node, Rule):
                assert ["OPEN", "MET", "NOT_MET"][value] == truth(node, facts), (node, given)
            elif getattr(node, "type", "number") in ("number", "date"):
                assert value == ",".join(map(said, amounts(node, facts))), (node, given)
        assert shown == still_asked(schedule, given, facts), given
        hidden.add(len(shown))
    assert len(hidden) > 1


def test_random_facts_come_back_exactly(opened, harbour):
    page, chance = opened(harbour), Chance(harbour, Random(2))
    for share in (0, 1, 0.7):
        page.evaluate(FILL, answers(harbour, facts := chance.facts(share), chance.random))
        assert read(harbour, "answers.json", saved(page).read_bytes()).facts == facts


def test_a_filer_answers_saves_and_goes_on_later(opened, harbour):
    page = opened(harbour)
    mass = page.locator("[data-fact=mass]")
    page.locator("[data-fact=cargoes]").get_by_label("Timber").check()
    expect(mass).to_be_hidden()
    page.get_by_role("button", name="Clear: Cargoes").click()
    mass.get_by_role("textbox").fill("9")
    mass.get_by_label("Don't know").check()
    expect(mass.get_by_role("textbox")).to_have_value("")
    mass.get_by_role("textbox").fill("2 lb")
    for row in range(1, 11):
        if row > 2:
            page.get_by_role("button", name="Add a row").click()
        page.get_by_label(f"Tanks, row {row}: Volume").fill(str(row))
    page.locator("[data-fact=tanks]").get_by_label("That is all").check()
    first = saved(page)
    facts = read(harbour, "answers.json", first.read_bytes()).facts
    assert facts.keys() == {"mass", "tanks"} and facts["mass"] == (Fraction("0.90718474"),)
    assert [row["volume"] for row in facts["tanks"][0].known] == [(at,) for at in range(1, 11)]
    assert not any(each.id in page.inner_text("body") for each in harbour.exemptions)

    later = opened(harbour)
    later.get_by_label("Open saved answers").set_input_files(first)
    expect(later.get_by_label("Tanks, row 10: Volume")).to_have_value("10")
    assert read(harbour, "answers.json", saved(later).read_bytes()).facts == facts


def test_it_gives_away_no_member_of_a_list(opened, harbour):
    page = opened(harbour)
    assert "ct-2" not in page.content().lower()
    page.get_by_role("textbox", name="Coatings").fill("CT-2")
    expect(page.locator("[data-fact=mass]")).to_be_visible()


def test_a_short_form_asks_all_of_its_own_questions_and_holds_no_rules(opened, harbour):
    page = opened(harbour, ["cargoes", "seaworthy", "mass"])
    page.get_by_label("Timber").check()
    assert page.locator("legend:visible").all_inner_texts() == ["Cargoes", "Mass"]
    assert page.evaluate("data.rules") is None
