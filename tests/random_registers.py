"""Random schedules, and registers for any schedule. Each is made with the dice that it is given."""

import csv
import io
import json
from datetime import date, timedelta
from pathlib import Path

import liquet
from liquet.schedule.load import parse_schedule

LANGUAGE = Path(__file__).parent / "schedule/language/schedule.yaml"
ORDERS = ["is", "at_most", "less_than", "at_least", "more_than"]
OF_A_SET = ["includes_any", "includes_none", "includes_all", "only"]
FACTS = {name: {"type": "number"} for name in ("a", "b", "c")} | {
    "heat": {"type": "number", "unit": "degC"},
    "opened": {"type": "date"},
    "closed": {"type": "date"},
    "lit": {"type": "boolean"},
    "fit": {"type": "boolean", "judged": True},
    "colour": {"type": "choice", "values": ["red", "green", "blue"]},
    "mark": {"type": "text", "pattern": r"M-\d{1,2}"},
    "port": {"type": "text"},
    "parts": {"type": "set", "pattern": r"P-\d"},
    "cargo": {"type": "set"},
    "flags": {"type": "set", "values": ["red", "green", "blue"]},
    "term": {"type": "number", "unit": "months"},
}
LISTS = {"banned": {"members": {"P-1": "Widget", "P-2": "Gadget"}}, "wet": {"members": ["oil", "sea water"]}}
UNTIDY = ["TBC", "n/a", "none", "lots", "#REF!", " ", "-", '="1"', "a, b", 'say "no"', "two\nlines", "é\x1b", "=1+1"]


def formula(dice, depth=2):
    if not depth or dice.random() < 0.3:
        return dice.choice(["a", "b", "c", "a", "b", "tiered", "0", "2", "0.1", "0.3"])
    left, right = formula(dice, depth - 1), formula(dice, depth - 1)
    sign = dice.choice(["+", "-", "*", "/", "lesser_of", "greater_of"])
    return f"{sign}({left}, {right})" if len(sign) > 1 else f"({left} {sign} {right})"


def leaf(dice):
    shift = dice.choice(["", " + 30 days", " - 1 month", " + 1 year", " + 1.5 days"])
    return dice.choice(
        [
            *[{"fact": dice.choice(["a", "b", "mixed"]), dice.choice(ORDERS): formula(dice)}] * 5,
            {"fact": "heat", dice.choice(ORDERS): dice.choice([0, 10, -40])},
            {"fact": "closed", dice.choice(ORDERS): f"opened{shift}"},
            {"from": "2027-01-31"},
            {"fact": dice.choice(["lit", "fit"]), "is": dice.random() < 0.5},
            *[{"fact": "colour", dice.choice(["one_of", "none_of"]): dice.sample(FACTS["colour"]["values"], 2)}] * 2,
            {"fact": "mark", **dice.choice([{"present": True}, {"is": "M-1"}])},
            {"fact": "port", **dice.choice([{"present": False}, {"one_of": ["Hull", "st ives"]}])},
            {"fact": "parts", dice.choice(OF_A_SET): dice.choice(["banned", ["P-1"], ["P-1", "P-3"]])},
            {"fact": "cargo", dice.choice(OF_A_SET): "wet"},
            {"fact": "flags", dice.choice(OF_A_SET): dice.sample(FACTS["flags"]["values"], 2)},
            {"fact": "term", dice.choice(ORDERS): dice.choice([1, 12, "months_between(opened, closed)"])},
        ]
    )


def tree(dice, end, depth):
    if not depth or dice.random() < 0.3:
        return end()
    one, two, three = (tree(dice, end, depth - 1) for _ in range(3))
    return dice.choice(
        [
            {"all": [one, two]},
            {"any": [one, two]},
            {"not": one},
            {"at_least": 2, "of": [one, two, three]},
            {"if": one, "then": two},
            {"if": one, "then": two, "else": three},
        ]
    )


def exemption(dice, number):
    conditions = [{"id": f"c{at}", **tree(dice, lambda: leaf(dice), dice.choice([0, 0, 2]))} for at in range(3)]
    requires = {"all": [tree(dice, lambda: dice.choice(conditions)["id"], 2)]}
    rules = {"conditions": conditions, "requires": requires, "scope": scope(dice, "own")}
    return {"id": f"EX-{number}", "burden": dice.randrange(3), **rules}


def scope(dice, name):
    return [{"id": f"{name}{at}", **leaf(dice)} for at in range(dice.choice([0, 0, 0, 0, 1, 2]))]


def random_facts(dice):
    """Some are worked out, from each other too, and some have a plausible range."""
    more = {
        "a": {"worked_out": ["b + c", dice.choice(["b * 2", "c / step", "lesser_of(b, 2)"])]},
        "b": {"worked_out": dice.choice(["a - c", "c * c", "step"]), "plausible": {"min": -1, "max": 10}},
        "c": dice.choice([{"worked_out": ["a - b", "b / a"]}, {"plausible": {"min": 0.1}}]),
        "heat": {"plausible": {"min": -40, "max": 32}},
        "opened": {"worked_out": dice.choice(["closed - 30 days", "closed + 1 day - term"])},
        "closed": {"worked_out": "opened + 1 month", "plausible": {"max": "2027-03-01"}},
        "term": {"worked_out": "months_between(opened, closed)"},
    }
    return {name: own | (more.get(name, {}) if dice.random() < 0.5 else {}) for name, own in FACTS.items()}


def random_schedule(dice):
    tiers = [
        {"when": {"fact": "colour", "is": "red"}, "value": -1},
        {"when": {"fact": "c", "at_most": 1}, "value": "b"},
    ]
    while True:
        written = {
            "format": 1,
            "id": "random",
            "facts": random_facts(dice),
            "scope": scope(dice, "shared"),
            "lists": LISTS,
            **dice.choice([{}, {"effective_date": "opened"}]),
            "derived": {
                "tiered": {"table": [*tiers, {"otherwise": 3}]},
                "mixed": {"formula": f"c + {formula(dice)}"},
                "step": {"table": [{"when": {"fact": "colour", "is": "red"}, "value": "c"}, {"otherwise": 2}]},
            },
            "exemptions": [exemption(dice, number) for number in dice.sample(range(1, 30), dice.choice([1, 4, 10]))],
        }
        try:
            return parse_schedule(json.dumps(written), "random.json")
        except liquet.ScheduleError:  # such as a division by a written zero
            continue


def cell(dice, fact, marks):
    if (luck := dice.random()) < 0.2:
        return "" if luck < 0.15 else dice.choice(UNTIDY)
    match fact.type:
        case "number":
            plain = [*marks, "0", "1", "2", "3", "-1", "0.1", "0.2", "0.3", "10", "32", "-40", "007", "1.500", "0.500"]
            plain += [f"{dice.uniform(-3, 3):.2f}", f"{10 ** dice.uniform(-2, 8):.4f}", "2.00000000000000000001"]
            one, two = sorted(dice.choices(plain, k=2), key=float)
            unit = dice.choice([fact.unit.name, "°F", "lb", "g", "oz", "%", "m", "k", "ton", "GBP"])
            written = [f"{one} {unit}", f"{one}{unit}", f"${one}", f"£{one} ", "1,500", "1,234.5", "1.234,5", "0,3"]
            written += [f"{one} to {two}", f"under {one}", f">= {two}", "1e3", "+2", "two", f" {one}", "１"]
            return one if luck < 0.75 else dice.choice(written)
        case "date":
            day = date(2027, 1, 31) + timedelta(dice.choice([-365, -31, -30, -1, 0, 1, 2, 28, 29, 30, 365]))
            return dice.choice([*[str(day)] * 8, f"{day:%d/%m/%Y}", f"{day:%B %Y}", f"before {day}", f"after {day}"])
        case "boolean":
            return dice.choice(["true", "false", "Y", "no", "1", "✓", "FALSE "])
        case "choice":
            one, two = dice.choices(list(fact.values), k=2)
            return dice.choice([one, one, one, one.upper(), f"{one} or {two}"])
    words = [
        *list(fact.names or fact.choices)[:4],
        *list(fact.names.values())[:2],
        "M-1",
        "m-1",
        "M-123",
        "P-3",
        "p-1",
        "CT-1",
        "others",
    ]
    words += ["REG-2020-0001", "NSR-00001", "Hull", "HULL", "St  Ives", "St Ives", "oil", "No"]
    fitting = words[:4] if luck < 0.6 else words
    return dice.choice([";", "; ", ", "]).join(
        dice.choices(fitting, k=dice.choice([1, 2, 3]) if fact.type == "set" else 1)
    )


def random_register(dice, schedule, rows, marks=()):
    facts = [each for each in schedule.facts.values() if dice.random() < 0.95]
    facts += dice.sample(facts, 2)  # which may conflict
    header = [f"{each.name} (degF)" if each.name == "heat" and dice.random() < 0.5 else each.name for each in facts]
    table = [["id", *header], *([f"R{at}", *(cell(dice, each, marks) for each in facts)] for at in range(rows))]
    csv.writer(text := io.StringIO(), delimiter=dice.choice(",;\t")).writerows(table)
    return text.getvalue()
