"""A case set whose schedule adds up a filer's filings."""

import json
import random
import shutil

import pytest
from desks import Desk
from samples import SAMPLES, file_case, filing

import liquet
from liquet.evaluation.case_set import as_folder, in_key_notation, load_case_set, without
from liquet.evaluation.generating.generate import write_set
from liquet.evaluation.key_check import faults
from liquet.evaluation.reference import derive
from liquet.evaluation.reference_totals import KeyedFilings
from liquet.evaluation.runs.arms import make_arms
from liquet.evaluation.runs.running import inject, load_dossiers, run_arm
from liquet.evaluation.runs.score import score
from liquet.evaluation.runs.unaided import Unaided
from liquet.logic.decide import decide
from liquet.logic.filing_sums import FilingSums
from liquet.logic.filings import Filing
from liquet.logic.workings import completed
from liquet.reading.parsing.typed import read_typed
from liquet.screening.options import Options
from liquet.values.convention import UNKNOWN


def line(name, kilos, verdict, **more):
    facts = {"company": "Acme Ltd", "registered": True, "quantity": kilos, "ship_date": "2024-03-05", "replaces": None}
    deciding, claim = (None, "SMALL") if verdict == "QUALIFIES" else ("SMALL.total", None)
    rows = [{"exemption_id": "SMALL", "verdict": verdict, "deciding_condition": deciding}]
    return {"dossier": name, "facts": facts, "exemptions": rows, "claim": claim} | more


def case_set(folder, *lines, **kilos):
    (folder / "dossiers").mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES, folder / "schedule.yaml")
    for name, each in (kilos or {"a": 4, "b": 7}).items():
        (folder / f"dossiers/{name}.txt").write_text(filing(quantity=f"{each} kg"))
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return load_case_set(folder)


def quietly(items, *_):
    return items


def right(cases, name="fields"):
    [arm] = make_arms([name], cases.schedule, Options())
    verdicts = score(run_arm(arm, cases, load_dossiers(cases), None, quietly))["shares"]["verdicts"]
    return verdicts["right"], verdicts["of"]


def test_a_set_is_checked_and_measured_as_its_folder_is_screened(tmp_path):
    cases = case_set(tmp_path, line("a", 4, "FAILS"), line("b", 7, "FAILS"))
    assert (list(faults(cases)), right(cases), right(cases, "silence-fails")) == ([], (2, 2), (2, 2))
    cases = case_set(tmp_path, line("a", 4, "QUALIFIES"), line("b", 7, "FAILS"))
    assert "a: SMALL is keyed as QUALIFIES, and its facts give FAILS on SMALL.total." in faults(cases)
    cases = case_set(tmp_path, line("a", 4, "QUALIFIES", alone=True), line("b", 7, "QUALIFIES"))
    assert (list(faults(cases)), right(cases)) == ([], (2, 2))


def test_a_dossier_that_is_not_scored_still_counts(tmp_path):
    unkeyed = case_set(tmp_path / "part", line("a", 4, "FAILS"))
    assert (list(faults(unkeyed)), right(unkeyed)) == ([], (1, 1))
    case_set(tmp_path / "learned", line("b", 7, "QUALIFIES"), b=7)
    whole = case_set(tmp_path / "whole", line("a", 4, "FAILS"), line("b", 7, "FAILS"))
    assert right(without(whole, [tmp_path / "learned"])) == (1, 1)


def test_a_verdict_that_another_dossier_leaves_open_is_probed(tmp_path):
    cases = case_set(tmp_path, line("a", 4, "INSUFFICIENT_INFORMATION"))
    (tmp_path / "dossiers/b.txt").write_text(filing(company=None, quantity="7 kg"))
    [arm] = make_arms(["fields"], cases.schedule, Options())
    probe = inject(arm, cases, load_dossiers(cases), quietly)
    assert {(each["open"], each["turned"]) for each in probe["notes"].values()} == {(1, 0)}


def test_verdicts_from_a_models_facts_count_the_others(tmp_path):
    def reply_to(_, dossier):
        facts = line(dossier.name, {"a": 4, "b": 7}[dossier.name], "")["facts"]
        return {"facts": [{"fact": name, "value": value} for name, value in facts.items() if value]}

    cases = case_set(tmp_path, line("a", 4, "FAILS"), line("b", 7, "FAILS"))
    settings = type("Settings", (), {"provider": "none", "model": "none", "concurrency": 1})
    about = {"schedule": cases.schedule, "options": Options(), "prompt": "", "reply_to": reply_to}
    judge = type("Judge", (), about | {"client": type("Client", (), {"settings": settings})})()
    run = run_arm(Unaided("llm-rederived", judge), cases, load_dossiers(cases), None, quietly)
    assert score(run)["shares"]["verdicts"]["right"] == 2


def test_the_dossiers_of_a_generated_or_an_exported_set_stand_alone(tmp_path, new_url):
    write_set(str(SAMPLES), 1, 1, tmp_path / "made")
    assert [each.is_alone for each in load_case_set(tmp_path / "made").cases] == [True]
    desk = Desk(new_url("sqlite"), SAMPLES)
    for each in [file_case(desk, "a"), file_case(desk, "b", quantity="7 kg")]:
        desk.confirm(each)
    (tmp_path / "set.zip").write_bytes(desk.get("schedules/samples/case-set").content)
    desk.database.close()
    with as_folder(tmp_path / "set.zip") as folder:
        assert (list(faults(cases := load_case_set(folder))), right(cases)) == ([], (2, 2))


def test_a_key_may_give_a_unit_or_a_word(tmp_path):
    assert case_set(tmp_path, line("a", "4000 g", "FAILS")).cases[0].facts["quantity"] == 4
    assert case_set(tmp_path, {"dossier": "a", "facts": {"registered": "no"}}).cases[0].facts["registered"] is False
    with pytest.raises(liquet.LiquetError, match="Write a number of kg"):
        case_set(tmp_path, line("a", "4 ft", "FAILS"))


def test_the_reference_adds_up_as_the_engine_does(root):
    schedule, chance, seen = liquet.load_schedule(root / "tests/screening/shipments.yaml"), random.Random(1), set()
    choices = {
        "company": [*["Acme Ltd"] * 6, "ACME LTD", "Acme", "Birch", None],
        "substance": [*["zinc"] * 5, "tin", "zinc.", None],
        "quantity": ["1 kg", "2 kg", "4 kg", "4 kg", "1 to 4 kg", None],
        "drums": ["1", None, None],
        "shipped": ["2027-03-01", "2027-05-29", "2027-05-30", "2027-08-31", "2027-09-01", "2026-12-31", None],
        "sample": ["no", "no", "no", "yes", None],
        "amends": [*[None] * 12, "f0", "f1", "f2", "R1", "lost", "none"],
        "reference": [*[None] * 4, "R1", "R2"],
        "allowed": ["4 kg", "6 kg", "9 kg"],
        "most": ["1", "2"],
    }
    for _ in range(50):
        drawn = ({name: chance.choice(each) for name, each in choices.items()} for _ in range(4))
        given = [{k: read_typed(schedule.facts[k], v, UNKNOWN) for k, v in each.items() if v} for each in drawn]
        keys = {f"f{at}": {k: in_key_notation(v) for k, v in each.items()} for at, each in enumerate(given)}
        filings = [Filing(name, completed(schedule, each)) for name, each in zip(keys, given, strict=True)]
        sums, keyed = FilingSums(schedule, filings), KeyedFilings(schedule, keys)
        for at, each in enumerate(filings):
            wanted = [e.verdict for e in decide(schedule, each.facts, others=sums.others(at)).outcomes]
            derived = derive(schedule, {**keys[each.name], **keyed.added_to(each.name)})
            assert [e["verdict"] for e in derived["exemptions"]] == wanted, (each.name, keys)
            seen.update(wanted)
    assert len(seen) == 3
