"""A quotation that is credited to a provision by its number, and a law that is named by its title."""

import pytest
from archives import write
from laws import EU, SI, UK, US

from liquet.archive.provisions.library import library_of
from liquet.archive.provisions.lookup import look_up
from liquet.archive.quoting.verify import Verifier
from liquet.archive.snapshot import Snapshot

LOW, HIGH = (f"The keeper must hold public liability insurance of at least £{each},000,000" for each in (2, 5))
UNLESS = "No person shall keep bees without a licence, unless section 4 or 5 applies"
ADVICE = "Most keepers find that a single policy covers all of their hives"
BEES = f"## 1 Licences\n\n(1) {UNLESS}.\n\n## 4 Visits\n\n(1) A visit lasts for 42 days.\n\n(2) {LOW}.\n\n"
BEES += f"## 5 Teaching\n\n(1) A school may keep four hives.\n\n(2) {HIGH}."
TITLE = "Wexcombe Keeping of Bees Byelaw 2026"
TITLES = [
    TITLE,
    "Keeping of Bees Byelaw 2026",
    "Keeping of Bees by Schools Order 2020",
    "Use of Halls by Schools Order 2020",
    "Protection from Noise under a Licence (No. 2) Regulation 2024",
    "Article 4 Direction for the Old Town 2019",
    "Terms of use for the town's allotments",
]


@pytest.fixture(scope="module")
def laws(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laws")
    for name, text in {"cfr": US, "act": UK, "buoys": SI, "cargo": EU}.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    write(folder, "bee-byelaw", BEES, title=TITLE)
    write(folder, "advice", f"{ADVICE}.")
    return Snapshot(folder, keep_index=False)


def statuses(snapshot, answer):
    return [each["status"] for each in Verifier(snapshot).verify(answer)["quotations"]]


@pytest.mark.parametrize(
    "answer",
    [
        '"{}" (bee-byelaw, s. {}).',
        "“{}.” [s. {}, emphasis added]",
        f'"{{}}" (section {{}} of the {TITLE})',
        '"{}", says section {}. That is a lot.',
        'It is short. Section {1} clearly says that "{0}".',
        f'Section 1 says "{UNLESS}" and s. {{1}} says "{{0}}".',
        "Section {1} provides:\n\n> {0}.",
        "> {}.\n> — Section {}",
        "> {} (bee-byelaw, s. {})",
        '> "{}" (s. {}).',
        '"{}".[^a]\n\n[^a]: bee-byelaw.md, s. {}.',
    ],
)
def test_a_quotation_must_be_in_the_provision_that_it_is_credited_to(laws, answer):
    for words in (HIGH, "at least £5,000,000", "The keeper must hold … insurance of at least £5,000,000"):
        assert Verifier(laws).verify(answer.format(words, "5(2)"))["ok"]
        assert Verifier(laws).verify(answer.format(words, "5"))["ok"]
        assert statuses(laws, answer.format(words, "4(2)"))[-1] == "misattributed"


def test_it_says_where_the_words_are(laws):
    [found] = Verifier(laws).verify(f'"{HIGH}" (s. 4(2))')["quotations"]
    assert found["note"].endswith("credited to s. 4(2), which does not have them all. They are in Section 5(2).")
    assert statuses(laws, f'The byelaw says in s. 4(2) that "{HIGH}".') == ["misattributed"]
    assert statuses(laws, f'According to s. 4(2), "{HIGH}".') == ["misattributed"]
    assert statuses(laws, f'Section 4(2) (Visits) says "{HIGH}".') == ["misattributed"]
    assert statuses(laws, f"> {HIGH} (unless exempt under s. 5)") == ["not_in_archive"]
    assert statuses(laws, f'"{ADVICE}" (bee-byelaw, s. 4)') == ["misattributed"]
    assert statuses(laws, '"at least £9,000,000" (bee-byelaw, s. 4)') == ["not_in_archive"]


@pytest.mark.parametrize(
    "answer",
    [
        f'Unlike section 4(2), the rule for schools says "{HIGH}".',
        f'The counterpart of\nsection 4(2) says "{HIGH}".',
        f'Section 4(2) does not say "{HIGH}".',
        f'It is untrue that section 4(2) says "{HIGH}".',
        f'"{HIGH}" (compare s. 4(2)), or "{HIGH}" (see also s. 4(2)), or "{HIGH}" (not s. 4(2)).',
        f'"{HIGH}" (ss. 4(2) and 5(2)), "{HIGH}" (s. 4(2); s. 5(2)), "{HIGH}" (ss. 4 to 5).',
        f'"{HIGH}". Section 4(2) asks for less.',
        f'Schools: "{HIGH}" — s. 4(2): "{LOW}".',
        f'"{UNLESS}" (s. 4).',
        f'"{HIGH}" (s. 4(2) of the Hives Act 1999), and "{HIGH}" (s. 4(2) of that Act).',
        f'"{ADVICE}" (section 4).',
        '"a person who … lets a berth … by the week, must hold a licence" (Wharves Act 2031, s. 3(1)(b)(ii))',
        '"Excluded keepers. A licence is refused to … a wrecker" (s. 3A(aa))',
    ],
)
def test_a_provision_that_is_only_mentioned_raises_no_alarm(laws, answer):
    assert set(statuses(laws, answer)) == {"verified"}


def test_every_provision_has_its_own_words(laws):
    library, verifier = library_of(laws), Verifier(laws)
    nodes = [each for name in library.profiles for each in library.text(name).nodes if each.labels]
    quoted = [each for each in nodes if len(each.text.split()) > 3]
    assert len(quoted) > 60
    for each in quoted:
        assert verifier.verify(f"{each.document}, {each.citation} says:\n\n> {each.text}")["ok"], each.citation


@pytest.fixture(scope="module")
def titled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("titled")
    for at, title in enumerate(TITLES):
        write(folder, f"law{at}", BEES.replace("## ", "## Section "), title=title)
    return Snapshot(folder, keep_index=False)


@pytest.mark.parametrize("question", ["section 4(2) of the {}", "{}, s. 4(2)", "Summarise {} s. 4(2)"])
@pytest.mark.parametrize("title", TITLES)
def test_a_held_title_is_the_name_of_its_law(titled, title, question):
    library = library_of(titled)
    found = look_up(question.format(title), library, library.profiles)
    assert [(e.document, e.citation) for e in found.nodes] == [(f"law{TITLES.index(title)}", "Section 4(2)")]
    assert not found.doubts


@pytest.mark.parametrize("name", ["Upton Keeping of Bees Byelaw 2026", "Wexcombe Keeping of Bees Byelaw 1999"])
def test_a_name_that_only_has_a_held_title_in_it_is_another_law(titled, name):
    library = library_of(titled)
    found = look_up(f"section 4(2) of the {name}", library, library.profiles)
    assert not found.nodes
    assert f"no law called {name}." in found.doubts[0]
