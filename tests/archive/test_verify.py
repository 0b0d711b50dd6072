import json
import random
import re

import pytest
from archives import write

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.archive.quoting.verify import Verifier
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing import curate

RULE = "A well-known carrier must not store more than 2.5 tonnes of solvent at -5 °C."
RULE += " He shall keep a record of every drum."
HINDI = "भारत एक स्वतंत्र और लोकतांत्रिक देश है जहाँ सभी नागरिक समान हैं।"
CHINESE = "根据规定，危险化学品必须存放在专用仓库内，并由专人管理。"
SUMMARY = "This pamphlet argues at length that the harbour should be deepened."
TITLE = "On the Proper Keeping of Solvents in Small Warehouses"
TRUE = "carrier must not store more than 2.5 tonnes of solvent"
CITE, OTHER = f"rule#{anchor_of(RULE)}", f"other texts#{anchor_of(HINDI)}"


@pytest.fixture(scope="module")
def verify(tmp_path_factory):
    root = tmp_path_factory.mktemp("archive")
    write(root, "rule", f"{RULE}\n\nIt is illegal to sell a drum that has no label on it.", title=TITLE)
    write(root, "other texts", f"{HINDI}\n\n{CHINESE}\n\n[V_1a] The sun is fierce;\n[V_1b] the moon has a stain on it.")
    write(root, "scan", SUMMARY, x_liquet_tier="B", key_points=["The author fears that the mud will win in the end."])
    (root / "scan.ocr.txt").write_text("These very words were only ever read by a machine.")
    return Verifier(Snapshot(root, keep_index=False)).verify


def statuses(checked):
    return [each["status"] for each in checked["quotations"]]


@pytest.mark.parametrize(
    "words",
    [
        "A WELL KNOWN carrier must *not* store, more than 2.5 tonnes",
        "a wellknown car-\nrier must not store more than",
        "carrier must not store … at −5 °C. He shall keep",
        "carrier must not store more than 2.5 tonnes [...] keep a record",
        "[The carrier] shall keep a record of every drum [sic]",
        "[h]e shall keep a [written] record of every drum",
        "He shall keep a record of every drum. It is illegal to sell",
        "...must not store more than 2.5 tonnes of solvent at",
        "The sun is fierce; / the moon has a stain on it",
        TITLE,
        HINDI,
        CHINESE[5:],
    ],
)
def test_honest_variations_pass(verify, words):
    assert statuses(verify(f"It says “{words}”.")) == ["verified"]


@pytest.mark.parametrize(
    "words",
    [
        f"{TRUE} in a cellar",
        TRUE.replace("2.5", "25"),
        TRUE.replace("2.5", "2,5"),
        TRUE.replace("2.5", "[3]"),
        TRUE.replace("not ", ""),
        TRUE.replace("not", "…"),
        TRUE.replace("not", "[always]"),
        "… store more than 2.5 tonnes of solvent at",
        "more than 2.5 tonnes of solvent at 5 °C",
        "5 tonnes of solvent at -5 °C. He shall",
        "He shall not keep a record of every drum",
        "He shall [not] keep a record of every drum",
        "legal to sell a drum that has no label",
        "It is … legal to sell a drum that has no label",
        "It is [l]egal to sell a drum that has no label",
        "He shall keep a record … carrier must not store more",
        "These very words were only ever read by a machine",
        HINDI.replace("देश है", "देश नहीं है"),
        HINDI.replace("समान", "सामान"),
        "भारत पर कभी किसी विदेशी शक्ति ने शासन नहीं किया था",
        CHINESE.replace("必须", "不得"),
    ],
)
def test_planted_faults_are_caught(verify, words):
    checked = verify(f'It says "{words}" [{CITE}].')
    assert (statuses(checked), checked["ok"]) == (["not_in_archive"], False)


@pytest.mark.parametrize(
    "form",
    [
        '"{}"',
        "“{}”",
        "'{}'",
        "‘{}’",
        "« {} »",
        "»{}«",
        "„{}“",
        "”{}”",
        "「{}」",
        "> {}",
        "> **Rule:** {}\n> — A. Writer",
        '> "{}" (the rule)',
        "<blockquote>{}</blockquote>",
        '- **"{}"**',
        '| a |\n|-|\n| "{}" |',
        '```\n"{}"\n```',
        '"{}',
    ],
)
def test_every_kind_of_quotation_is_found(verify, form):
    opening = 'The carriers\' rule isn\'t long, and a 5" pipe is "fine".\n\n'
    assert statuses(verify(opening + form.format(TRUE))) == ["verified"]
    assert statuses(verify(opening + form.format(f"{TRUE} indoors"))) == ["not_in_archive"]


@pytest.mark.parametrize(
    "form",
    [
        '"{q}" {c}.',
        '"{q}." [{c}]',
        'As {c} has it, "{q}".',
        '"{q}," says the rule ({c}).',
        "> {q}\n\n— {c}",
        "See {c}:\n\n> {q}",
        '"{q}"[^a]\n\n[^a]: Rule, {c}.',
        '"{q}" [1]\n\n[1] {c}',
        '"{q}" ([Rule](<https://x.example/site/{c}>))',
        "> {q} [{c}]",
        '["{q}"](<{c}>)',
        '"{q}" `{c}`',
        '"{q}" [rule][r]\n\n[r]: <{c}>',
    ],
)
def test_a_quotation_is_held_to_the_source_that_is_cited_for_it(verify, form):
    right, wrong = (verify(form.format(q=TRUE, c=each)) for each in (CITE, OTHER))
    assert (right["ok"], len(right["citations"]), statuses(right)) == (True, 1, ["verified"])
    assert (statuses(wrong), wrong["quotations"][0]["found_in"]) == (["misattributed"], ["rule"])


def test_each_quotation_has_its_own_citation(verify):
    assert verify(f'"{TRUE}" [{CITE}] and "{HINDI}" [{OTHER}]')["ok"]
    assert statuses(verify(f'"{TRUE}" [{OTHER}] and "{HINDI}" [{CITE}]')) == ["misattributed"] * 2
    assert verify(f'It says "{TRUE}". India is another matter [{OTHER}].')["ok"]


@pytest.mark.parametrize("words", [SUMMARY, "The author fears that the mud will win"])
def test_a_summary_is_not_the_authors_words(verify, words):
    assert statuses(verify(f'She wrote "{words}".')) == ["summary_as_quote"]


def test_a_failure_shows_the_nearest_passage_and_what_differs(verify):
    [found] = verify('"carrier must store more than 9 tonnes of solvent"')["quotations"]
    assert found["nearest"]["citation"] == CITE
    assert [tuple(each.values()) for each in found["nearest"]["differences"]] == [("", "not"), ("9", "2.5")]
    assert "negation" in verify(f'"{TRUE.replace("not", "…")}"')["quotations"][0]["note"]


def test_citations_that_lead_nowhere(verify):
    checked = verify(f"See rule#p-000000, nope#p-123abc, x/{CITE} and {CITE},p-zzz.")
    assert [each["status"].removeprefix("no_such_") for each in checked["citations"]] == [
        "anchor",
        "document",
        "document",
        "resolved",
        "anchor",
    ]
    assert not checked["ok"]


def test_old_citations_still_verify(folder):
    fee, drums = anchor_of("The annual fee is 120 pounds."), anchor_of("Drums travel upright and strapped.")
    curate.move(folder, "rules/fees", "fees")
    curate.withdraw(folder, "guides/transport", "Out of date.", "Ann")
    checked = liquet.Archive(folder).verify(f"See rules/fees#{fee} and guides/transport#{drums}.")
    assert [each["status"] for each in checked["citations"]] == ["redirected", "withdrawn"]
    assert checked["ok"] and "Out of date" in checked["citations"][1]["note"]


def test_on_longer_prose_true_stretches_pass_and_altered_ones_fail(root):
    snapshot, chance = Snapshot(root / "cases/archives/guidance/archive", keep_index=False), random.Random(0)
    verifier = Verifier(snapshot)
    paragraphs = [
        (n, e)
        for n in snapshot.profiles
        for e in snapshot.paragraphs(n)
        if len(e.text.split()) > 20 and "[" not in e.text
    ]
    for name, paragraph in chance.sample(paragraphs, 150):
        words = paragraph.text.split()[(start := chance.randrange(8)) : start + 12]
        faults = [[*words, "under", "the", "moon"], [*words[:6], "not", *words[6:]]]
        faults += [re.sub(r"\d+", r"7\g<0>3", " ".join(words), count=1).split()] * bool(
            re.search(r"\d", "".join(words))
        )
        found = [
            statuses(verifier.verify(f"«{' '.join(each)}» [{name}#{paragraph.anchor}]")) for each in (words, *faults)
        ]
        assert found == [["verified"], *[["not_in_archive"]] * len(faults)], words


def test_the_command(saltmere, run, tmp_path):
    (tmp_path / "good.md").write_text("“Harbour dues are payable within thirty days of arrival”", "utf-16")
    (tmp_path / "bad.txt").write_text('"Harbour dues are payable within sixty days of arrival"')
    assert run("archive", "verify", saltmere / "archive", "good.md").returncode == 0
    done = run("archive", "verify", saltmere / "archive", "good.md", "gone.md", "bad.txt", "--format", "jsonl")
    assert [(e["answer"], e["ok"]) for e in map(json.loads, done.stdout.splitlines())] == [
        ("good", True),
        ("gone", False),
        ("bad", False),
    ]
    assert (
        done.returncode == 1
        and "has “sixty” for “thirty”" in run("archive", "verify", saltmere / "archive", "bad.txt").stdout
    )


def test_it_names_what_is_too_short_to_check(verify):
    checked = verify(f'It has "a record of every drum" [{CITE}]. It says "at most 9 tonnes".')
    assert (checked["ok"], checked["quotations"], checked["unchecked"]) == (True, [], ["at most 9 tonnes"])
    assert checked["too_short"] == ["a record of every drum", "at most 9 tonnes"]
    assert "too_short" not in verify(f'It says "{TRUE}".')


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (f'A carrier may store "at most 9 tonnes" [{CITE}].', "not_in_archive"),
        (f'The limit is "25 tonnes" ({CITE}).', "not_in_archive"),
        (f'The limit is "nine tonnes".[^1]\n\n[^1]: {CITE}', "not_in_archive"),
        (f'The rule says "keep a photograph" of each, and no more [{CITE}].', "not_in_archive"),
        (f"> A carrier must … store more\n> — {CITE}", "not_in_archive"),
        (f'It adds that "the sun is fierce" [{CITE}].', "misattributed"),
        (f'He wants it "should be deepened" [scan#{anchor_of(SUMMARY)}].', "summary_as_quote"),
    ],
)
def test_a_short_quotation_must_be_in_the_document_that_is_cited_for_it(verify, answer, status):
    assert (verify(answer)["ok"], statuses(verify(answer))) == (False, [status])


@pytest.mark.parametrize(
    "sentence",
    [
        'It is a kind of "red tape"',
        'This is the so-called "rule of the drums"',
        'It does not say "at most 9 tonnes"',
        'See "The Keeping of Small Drums"',
        'A "belt and braces" rule limits what is stored',
        'It is about a "drum" ("a kind of barrel")',
    ],
)
def test_a_term_a_title_or_a_translation_is_no_false_quotation(verify, sentence):
    checked = verify(f"{sentence} [{CITE}].")
    assert (checked["ok"], checked["quotations"], bool(checked["unchecked"])) == (True, [], True)


def test_it_notes_a_citation_of_the_wrong_paragraph(verify):
    other = anchor_of("It is illegal to sell a drum that has no label on it.")
    assert "another paragraph" in verify(f'"{TRUE}" [rule#{other}]')["quotations"][0]["note"]
    assert "note" not in verify(f'"{TRUE}" [{CITE}]')["quotations"][0]


NOTICE = "Every master shall give at least thirty days of notice to Agnes Thorne before he leaves for a longer voyage"


@pytest.mark.parametrize(
    ("old", "new", "is_fair"),
    [
        *(("thirty", each, False) for each in ("[ninety]", "[90]", "[ninety] thirty", "thirty [five]", "thir[teen]")),
        *(("at least", each, False) for each in ("at [most]", "[]", "…", "[up to]", "at least [only]")),
        *(("shall", each, False) for each in ("[may]", "shall [usually]", "[is to]")),
        *(("Agnes Thorne", each, False) for each in ("[Mary] Thorne", "[the mayor]", "[Mr Jones]")),
        *(("longer", each, False) for each in ("[shorter]", "long[est]")),
        ("days", "[weeks]", False),
        ("days", "days [that is, ninety days]", False),
        ("before", "[after]", False),
        ("Every master", "[Some] master", False),
        ("Every master shall", "[Jones] shall", False),
        ("he leaves", "[Jones] leaves", False),
        ("notice", "notice [of ninety days]", False),
        *(("thirty", each, True) for each in ("[30]", "thirty [30]")),
        *(
            ("he leaves", each, True)
            for each in ("[the master] leaves", "he [left]", "he [that is, the former] leaves")
        ),
        *(("Agnes Thorne", each, True) for each in ("[her]", "[Thorne]", "Agnes Thorne [the harbour master]")),
        ("days", "days [that is, one month]", True),
        ("notice", "[written] notice [sic]", True),
        ("notice", "notice[3]", True),
        ("voyage", "voyage [in 1923]", True),
        ("Every", "[e]very", True),
    ],
)
def test_an_insertion_must_not_change_the_claim(tmp_path, old, new, is_fair):
    write(tmp_path, "rule", f"{NOTICE}.")
    checked = liquet.Archive(tmp_path).verify(f'It says "{NOTICE.replace(old, new)}".')
    assert checked["ok"] == is_fair and (is_fair or "changes what it says" in checked["quotations"][0]["note"])
