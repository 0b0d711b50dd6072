"""A provision by its citation, with what limits it, as it stood on a day."""

from datetime import date
from itertools import product

import pytest
from archives import write
from laws import EU, SI, UK, US

from liquet.archive.provisions import Law
from liquet.archive.quoting.verify import Verifier
from liquet.archive.searching.check_payload import faults
from liquet.archive.searching.filters import Filter
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing.drafts import drafts_of
from liquet.authoring.against_law import compare
from liquet.authoring.seen_words import SeenWords
from liquet.cli.archive.results import show_payload
from liquet.documents.load import load_dossier
from liquet.schedule.load import read_written
from liquet.screening.cited_rules import cited_rules

GUIDE = "## Section 3 Licences\n\nSection 3(1A) and § 88.102(b)(2) are often misread, as is Article 99."


def snapshot_with(folder, texts):
    for name, text in texts.items():
        body, keys = text if isinstance(text, tuple) else (text, {})
        write(folder, name, body, **keys)
    return Snapshot(folder, keep_index=False)


@pytest.fixture(scope="module")
def laws(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laws")
    for name, text in {"cfr": US, "act": UK, "buoys": SI, "cargo": EU}.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return snapshot_with(folder, {"guide": (GUIDE, {"title": "Guidance on the Wharves Act 2031"})})


def ask(snapshot, question, **options):
    payload = Search(snapshot, Options(**options)).ask(question)
    assert faults(payload, snapshot) == []
    return payload


def passages(payload, *roles):
    return [e for each in payload["excerpts"] for e in each["passages"] if not roles or e.get("role") in roles]


def words(payload, *roles):
    return " ".join(each["text"] for each in passages(payload, *roles))


@pytest.mark.parametrize(
    ("question", "path", "text"),
    [
        ("§ 88.102(b)(2)", "Subpart A, § 88.102(b)(2)", "(2) The form must state:"),
        ("88.102(b)(1)", "§ 88.102(b)(1)", "(b)(1) The form must be signed."),
        ("40 C.F.R. § 88.102(c)(1)", "§ 88.102(c)(1)", "Logs are kept"),
        ("What does paragraph (h)(1)(i) of § 88.102 require?", "§ 88.102(h)(1)(i)", "A buoy"),
        ("40 CFR 88.102(i)", "§ 88.102(i)", "Ropes"),
        ("section 88.103", "§ 88.103", "The fee is $40"),
        ("s. 3(1A)", "Part 1, Section 3(1A)", "12 months"),
        ("Wharves Act 2031, s 3(1)(b)(ii)", "Section 3(1)(b)(ii)", "by the week"),
        ("subsection (3) of section 3 of the wharves act", "Section 3(3)", "A charity needs"),
        ("WA 2031 s.3A(za)", "Section 3A(za)", "bankrupt"),
        ("section 3A(aa)", "Section 3A(aa)", "wrecker"),
        ("section 4(4)", "Section 4(4)", "The fee is subject"),
        ("paragraph 3(1) of Schedule 1", "Schedule 1, Paragraph 3(1)", "in ink"),
        ("Sch. 1 para. 4", "Schedule 1, Paragraph 4", "dated"),
        ("reg 3(1)", "Regulation 3(1)", "carry a lamp"),
        ("regulation 2 of the Buoys Regulations 2032", "Regulation 2", "must be red"),
        ("Art. 6(1)(b)", "Chapter II, Section 1, Article 6(1)(b)", "(b) the master has agreed."),
        ("point (a) of Article 6(1) of Regulation (EU) 2030/12", "Article 6(1)(a)", "the hold is dry"),
        ("Article 6, paragraph 2, CSR", "Article 6(2)", "shall be displayed"),
        ("cargo article 6.3", "Article 6(3)", "lasts an hour"),
        ("Article 6(1), second subparagraph", "Article 6(1)", "in port"),
        ("Art. 6(1) lit. b", "Article 6(1)(b)", "the master has agreed"),
        ("Does S. 3(1a) cover canoes?", "Section 3(1A)", "12 months"),
        ("40 CFR Part 88", "Part 88", "As used in this part:"),  # and not its contents
        ("Article 4(2)", "Article 4(2)", "‘cargo plan’ means"),
        ("Recital 2", "Recital 2", "should therefore"),
        ("Annex I, point 2", "Annex I, Paragraph 2", "Grain"),
    ],
)
def test_a_citation_gets_its_provision_first(laws, question, path, text):
    payload = ask(laws, question)
    first = passages(payload)[0]
    assert (payload["finding"], first["role"]) == ("found", "cited")
    assert first["path"].endswith(path) and text in first["text"] and "\n" not in first["text"]


@pytest.mark.parametrize(
    ("question", "warning"),
    [
        ("§ 88.102(b)(3)", "It has § 88.102(b) in"),
        ("Is a barge covered by § 88.104?", "does not hold § 88.104"),
        ("Article 99", "does not hold Article 99"),
        ("21 CFR 88.102(a)", "no law called 21 CFR"),
        ("section 3 of the Ferries Act 2020", "no law called Ferries Act 2020"),
        ("section 3 of the Wharves Act 1931", "no law called Wharves Act 1931"),
        ("section 3 of the Inland Wharves Act 2031", "no law called"),
        ("Under the Theft Act 1968, what does section 3 say?", "no law called Theft Act 1968"),
        ("Article 6(1) GDPR", "no law called GDPR"),
        ("I.R.C. § 3(1)", "no law called I.R.C."),
        ("gdpr article 6", 'no law called "gdpr"'),
        ("Article 6 of Regulation (EU) 2030/13", "no law called"),
        ("section 4(3)(a)", "It has Section 4(3)"),  # those words are put into another Act
        ("Schedule 2, paragraph 3", "does not hold"),
    ],
)
def test_nothing_stands_in_for_a_provision_that_is_not_there(laws, question, warning):
    payload = ask(laws, question)
    assert payload["finding"] == "not_found" and warning in payload["warnings"][0]


@pytest.mark.parametrize(
    ("question", "role", "brought", "left"),
    [
        ("§ 88.102(a)", "subject_to", "A tender need not", "Flags"),
        ("§ 88.102(a)", "definition", "Vessel means any of these: (1) A ship; or (2) A barge.", "Vessel owner"),
        ("§ 88.102(b)(2)(ii)", "lead_in", "The form must state:", "signed"),
        ("§ 88.102(b)(2)(ii)", "reference", "The fee is $40", "museum"),
        ("§ 88.102(c)(1)", "exception", "a museum may discard", "often misread"),
        ("s. 3(1)(b)(i)", "continuation", "must hold a licence.", "12 months"),
        ("s. 3(1)(a)", "subject_to", "A charity needs no licence.", "12 months"),
        ("s. 3(1)(a)", "exception", "a charity that trades", "smuggler"),
        ("s. 3(1)(b)", "definition", "includes a slipway", "smuggler"),
        ("s. 4(1)", "exception", "lifeboat station", "slipway"),  # which is defined only for section 3
        ("s. 4(3)", "cited", "any wharf", "£25"),  # its subsection (1) is that of another Act
        ("Sch 1 para 4", "subject_to", "a sketch", "charity"),
        ("regulation 2", "exception", "wreck buoy", "lamp"),
        ("Article 6(1)(a)", "exception", "lasts an hour", "ashore"),
        ("Article 6(2)", "exception", "ashore", "goods carried"),
        ("Must a buoy be red?", "exception", "wreck buoy", "charity"),
    ],
)
def test_a_rule_comes_with_what_limits_it(laws, question, role, brought, left):
    payload = ask(laws, question, k=1)
    assert brought in words(payload, role) and left not in words(payload)
    assert all(each["why"] for each in passages(payload))


def test_lists_and_ranges_give_each_provision(laws):
    paths = [each["path"] for each in passages(ask(laws, "§ 88.102(e) through (g) and (j)"), "cited")]
    assert paths == [f"Part 88, Subpart A, § 88.102({each})" for each in "efgj"]


def test_every_passage_verifies_as_a_quotation(laws):
    for question in ("Article 6(1)(b)", "§ 88.102(a)", "s. 3(1)"):
        [excerpt] = ask(laws, question)["excerpts"]
        answer = "\n\n".join(f"> {e['text']}\n\n[{excerpt['document']}#{e['anchor']}]" for e in excerpt["passages"])
        checked = Verifier(laws).verify(answer)
        assert checked["ok"] and checked["quotations"]


def test_what_is_left_out_is_named(laws):
    payload = ask(laws, "§ 88.102(c)(1)", limit=60)
    [left_out] = payload["left_out"]
    assert (left_out["path"], left_out["rule"]) == ("Part 88, Subpart A, § 88.103(b)", "over_budget")
    assert "museum" in laws.resolve(left_out["document"], left_out["anchor"]).paragraph.text
    assert "§ 88.103(b)" in payload["warnings"][0]
    shown = show_payload(payload, Search(laws, Options()).ranked("logs").question, laws, colour=False)
    assert "Subpart A, § 88.102(c)(1)\n   (The question cites" in shown and "Left out (over budget): Part 88" in shown
    missing = ask(laws, "s. 4(4)")["left_out"]
    assert [(e["path"], e["rule"]) for e in missing if "document" not in e] == [
        ("section 40", "not_held"),
        ("section 3 of the Ferries Act 2020", "not_held"),
    ]


def test_no_other_passage_takes_the_place_of_one_that_does_not_fit(laws):
    payload = ask(laws, "Must a tender be registered under § 88.102(a)?", limit=50)
    assert (payload["finding"], payload["excerpts"], payload["left_out"][0]["role"]) == ("doubtful", [], "cited")


def test_an_ambiguous_citation_says_so(tmp_path):
    texts = {e.lower(): (f"## 3 Duty\n\n(1) A {e} is taxed.", {"title": f"{e} Act 2031"}) for e in ("Dog", "Cat")}
    snapshot = snapshot_with(tmp_path / "a", texts)
    payload = ask(snapshot, "section 3(1)")
    assert (payload["finding"], payload["delivered"]) == ("doubtful", 2) and "is ambiguous" in payload["warnings"][0]
    assert (
        words(ask(snapshot, "section 3(1) of the Dog Act"))
        == words(ask(snapshot, "dog s 3(1)"))
        == "(1) A Dog is taxed."
    )


def test_two_laws_in_one_folder_do_not_limit_each_other(tmp_path):
    other = "## Section 1\n\nThis Act does not apply to a creel. “Net” means a profit."
    snapshot = snapshot_with(tmp_path / "a", {"nets": "## Section 1\n\nA net must be marked.", "pots": other})
    assert words(ask(snapshot, "nets s. 1")) == "A net must be marked."


def test_a_short_rule_is_not_taken_for_a_title(tmp_path):
    text = "Section 1. Lifeboats pay nothing.\n\nSection 2. A toll is due if\n\n(a) it rains, or\n\n(b) it snows."
    snapshot = snapshot_with(tmp_path / "a", {"act": text})
    assert "pay nothing" in words(ask(snapshot, "section 1")) and "A toll" in words(ask(snapshot, "s. 2(b)"), "lead_in")


def test_a_scan_that_may_hold_a_provision_is_named(tmp_path):
    snapshot = snapshot_with(tmp_path / "a", {"scan": ("## Section 5\n\nIt is about tolls.", {"x-liquet-tier": "B"})})
    payload = ask(snapshot, "section 5")
    assert payload["finding"] == "not_found" and payload["warnings"][1].endswith("could not be read: scan.")


@pytest.mark.parametrize("k", [1, 2, 8])
def test_the_accounts_close_at_any_budget(tmp_path, k):
    snapshot = snapshot_with(tmp_path / "a", SPLIT)
    for question, limit in product(
        ("section 1", "Must a net be marked?", "Is a toy net in s. 1(1)?"), range(1, 200, 22)
    ):
        assert ask(snapshot, question, k=k, limit=limit, ledger=True)["spent"] <= limit


def test_an_amending_law_is_not_the_one_that_it_names(tmp_path):
    title = "The Wharves Act 2031 (Amendment) Regulations 2033"
    snapshot = snapshot_with(
        tmp_path / "a", {"si": ("3.—(1) The fee is doubled.\n\n(2) It is rounded.", {"title": title})}
    )
    assert ask(snapshot, "section 3(2) of the Wharves Act 2031")["finding"] == "not_found"
    assert words(ask(snapshot, f"{title}, reg. 3(2)")) == "(2) It is rounded."


def test_an_archive_with_no_law_still_answers_about_one(tmp_path):
    snapshot = snapshot_with(tmp_path / "a", {"notice": "A section 21 notice gives a tenant two months to leave."})
    assert ask(snapshot, "How long does a section 21 notice give a tenant?")["finding"] == "doubtful"
    assert ask(snapshot, "section 21")["finding"] == "not_found"


@pytest.mark.parametrize(
    "text",
    [
        "Section 7. Nets\n(1) A net is banned if— (a) it drifts; or\n(b) it is unmarked.\nSection 8\nPots\n(1) No.",
        "Nets are banned in dock.\nSection 7\nNets\n(1) A net is banned if—\n(a) it drifts; or\n(b) it is unmarked.",
        "## Section 7\n\n|||\n|-|-|\n| (1) | A net is banned if— |\n| (a) | it drifts; or |\n| (b) | it is unmarked. |",
        "### Nets\n\n#### 7\n\n- (1) A net is banned if—\n\n- (a) it drifts; or\n\n- (b) it is unmarked.",
        "# Section 7\n\n## (1) Nets\n\nBanned if—\n\n### (a) Drift\n\nadrift; or\n\n### (b) Marks\n\nit is unmarked.",
        "Contents\n\n7 Nets\n\nSCHEDULE 1\n\n7 Nets\n\n(1) It is banned if—\n\n(a) adrift; or\n\n[F2(b) unmarked.]",
    ],
)
def test_numbering_is_read_however_it_was_converted(tmp_path, text):
    payload = ask(snapshot_with(tmp_path / "a", {"act": (text, {"title": "Nets Act 2031"})}), "s. 7(1)(b)")
    assert payload["finding"] == "found" and "unmarked" in passages(payload)[0]["text"]


SPLIT = {
    "nets/s1": ("(1) A net must be marked.\n\n(2) This is subject to section 4.", {"title": "Section 1: Marks"}),
    "nets/s2": ("Section 1(1) does not apply to a toy.", {"title": "Section 2: Toys", "tags": ["toys"]}),
    "nets/s3": ("In this Act “net” includes a trawl.", {"title": "Section 3: Terms"}),
    "nets/s4": ("Section 1 does not apply to a spy.", {"title": "Section 4", "x-liquet-access": "restricted"}),
    "nets/s5": ("Section 1 does not apply to a ghost.", {"title": "Section 5", "status": "withdrawn"}),
    "nets/s6": ("Sections 2 to 5 extend to Wales.", {"title": "Section 6"}),
    "nets/forms": ("1. A form is signed.", {"title": "Forms", "x-liquet-under": ["Schedule 2"]}),
    "pots/s9": ("Section 1 does not apply to a creel.", {"title": "Section 9"}),
}


def test_one_law_in_many_documents(tmp_path):
    snapshot = snapshot_with(tmp_path / "a", SPLIT)
    for view in (snapshot, snapshot.public):
        payload = ask(view, "section 1", ledger=True)
        assert [each["document"] for each in payload["excerpts"]] == ["nets/s1", "nets/s2", "nets/s3"]
        assert [(e["path"], e["rule"]) for e in payload["left_out"]] == [("section 4", "not_held")]
    assert "toy" in (ranged := words(ask(snapshot, "section 6"))) and "spy" not in ranged and "ghost" not in ranged
    assert words(ask(snapshot, "Schedule 2, paragraph 1"), "cited") == "A form is signed."
    assert ask(snapshot, "section 1(1)", k=1)["left_out"][0]["rule"] == "below_rank"
    filtered = ask(snapshot, "section 2", filter=Filter(tags=("toys",)))
    assert filtered["delivered"] == 1 and filtered["left_out"][0]["rule"] == "excluded"


def test_a_part_keeps_the_number_that_it_was_cut_off_from(tmp_path):
    body = "1. " + "Cargo shall be stowed. " * 400
    file = tmp_path / "law.md"
    file.write_text("".join(f"## Article {at}\n\n## Stowage {at}\n\n{body}\n\n" for at in (1, 2, 3, 4)))
    parts = drafts_of(load_dossier(file), file.name, b"", "law", "", str).documents
    assert parts[1:] and [each.keys["x-liquet-under"] for each in parts][-1] == ["Article 4"]


def fees(amount, **keys):
    text = f"## 1 Fee\n\n(1) The mooring fee is £{amount}.\n\n(2) Subsection (1) does not apply under {amount} feet."
    return text, {"title": "Fees Act", **keys}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"date": "2020-01-01", "status": "deprecated", "superseded_by": "new.md"}, {"date": "2027-01-01"}),
        (
            {"x-liquet-in-force-from": "2020", "title": "Fees Act (as made)"},
            {"x-liquet-in-force-from": "2027-01-01", "date": "2026-06-01"},
        ),
        ({"valid_from": "2020-01-01", "title": "Fees"}, {"effective": "2027-01", "x-liquet-version-of": "old"}),
    ],
)
def test_the_version_in_force_is_given_and_the_other_is_named(tmp_path, old, new):
    snapshot = snapshot_with(tmp_path / "a", {"old": fees(10, **old), "new": fees(20, **new)})
    for question in ("section 1(1)", "What is the mooring fee?"):
        for day, own, other, absent in (
            (date(2026, 12, 31), "old", "new", "20"),
            (date(2027, 2, 1), "new", "old", "10"),
        ):
            payload = ask(snapshot, question, as_of=day)
            [excerpt] = payload["excerpts"]
            assert (payload["finding"], excerpt["document"], list(excerpt["other_versions"])) == ("found", own, [other])
            assert absent not in words(payload) and f"Another version exists: {other}" in payload["warnings"][0]
        early = ask(snapshot, question, as_of=date(2019, 1, 1))
        assert early["finding"] == "not_found" and "in force" in early["warnings"][0]


def test_no_version_is_taken_for_granted(tmp_path):
    texts = {"old": fees(10, date="2020-01-01"), "new": fees(20, date="2027")}
    snapshot = snapshot_with(tmp_path / "a", texts | {"odd": ("Pots are free.", {"x-liquet-in-force-from": "Easter"})})
    for day in (None, date(2027, 6, 1)):
        payload = ask(snapshot, "section 1(1)", as_of=day)
        assert (payload["finding"], payload["delivered"]) == ("doubtful", 2)
    assert '"Easter" is not a date' in ask(snapshot, "Are pots free?", as_of=date(2027, 6, 1))["warnings"][0]


def schedule_citing(source, authority="Invented.", most=25):
    text = f"format: 1\nid: s\nauthority: {authority}\nfacts: {{fee: {{type: number, unit: GBP}}}}\n"
    text += f"exemptions:\n  - {{id: E, source: '{source}', conditions: [{{id: c, fact: fee, at_most: {most}}}]}}\n"
    return read_written(text, "s", None), text


def test_a_source_may_be_a_citation(laws):
    [fee, form] = cited_rules(schedule_citing("s. 4(1); Art. 6(1)(a)")[0].schedule, laws)
    assert (fee["title"], fee["text"]) == ("Wharves Act 2031, Section 4(1)", "(1) The fee is £25 for each berth.")
    assert form["text"] == "(a) the hold is dry; and" and laws.cited(form["citation"]).status == "resolved"
    assert compare(*schedule_citing("s. 4(1)", "Wharves Act 2031"), Law(laws)).warnings == []
    [wrong] = compare(*schedule_citing("s. 4(1)", most=52), Law(laws)).warnings
    assert "Its figures are: £25" in wrong.hint


@pytest.mark.parametrize(("source", "authority"), [("s. 4(9)", "Invented."), ("s. 4(1)", "Ferries Act 2020")])
def test_a_source_never_gets_the_words_of_another_provision(laws, source, authority):
    written, text = schedule_citing(source, authority)
    [cited] = cited_rules(written.schedule, laws)
    assert cited["status"] == "no_such_provision" and "text" not in cited
    assert cited["note"] in [each.hint for each in compare(written, text, Law(laws)).warnings]


@pytest.mark.parametrize("source", ["s. 477 of the Ferries Act 2020", "s. 4(1); s. 477 of the Ferries Act 2020"])
def test_a_source_in_a_law_that_is_not_held_draws_a_warning(laws, folder, source):
    for snapshot in (laws, Snapshot(folder)):
        [warning] = compare(*schedule_citing(source, most=0), Law(snapshot)).warnings
        assert "does not hold the law of" in warning.message and "s. 477" in warning.message


def test_a_change_to_a_numbered_provision_is_reported_until_the_schedule_is_edited(tmp_path):
    def hints(payer, other="Pots are free.", comment=""):
        write(tmp_path / "a", "act", f"## 4 Fees\n\n(1) The {payer} pays £25.\n\n(2) {other}", title="Wharves Act 2031")
        written, text = schedule_citing("s. 4(1)")
        seen = SeenWords("s", text + comment, [tmp_path / "a"])
        return [each.hint[:22] for each in compare(written, text, Law(Snapshot(tmp_path / "a")), seen).warnings]

    assert hints("owner") == hints("owner", "Nets are free.") == []
    assert hints("master", comment="# 1") == hints("master", comment="# 1") == ["Its words have changed"]
    assert hints("master", comment="# 2") == hints("master", comment="# 2") == []


def test_a_source_never_gets_restricted_words(tmp_path):
    [cited] = cited_rules(schedule_citing("section 4")[0].schedule, snapshot_with(tmp_path / "a", SPLIT))
    assert cited["status"] == "restricted" and "spy" not in str(cited)
