"""`liquet schedule check` on 200 exemptions and a list of 100,000 members. The peer only parses the YAML, with
PyYAML's C loader.
"""

import json
import random

import yaml
from measure import LIQUET, PYTHON, Figure, in_turns, target, took

TITLE = "A large schedule"
PEER = "import sys, yaml; yaml.load(open(sys.argv[1]), yaml.CSafeLoader)"
MEMBERS = {f"ID-{number:06}": f"Item {number}" for number in range(100_000)}


def schedule(listing):
    chance = random.Random(0)
    facts = {f"n{at}": {"type": "number", "unit": "kg"} for at in range(20)}
    facts |= {f"b{at}": {"type": "boolean"} for at in range(20)} | {"parts": {"type": "set"}}
    exemptions = []
    for number in range(200):
        tests = [{"fact": f"n{at}", "at_most": f"{chance.randrange(999)} lb"} for at in chance.sample(range(20), 3)]
        tests += [{"fact": f"b{at}", "is": chance.random() < 0.5} for at in chance.sample(range(20), 3)]
        tests += [{"fact": "parts", "includes_none": "big"}]
        requires = {"all": ["c0", "c6", {"any": ["c1", "c2"]}, {"at_least": 2, "of": ["c3", "c4", "c5"]}]}
        conditions = [{"id": f"c{at}", **test} for at, test in enumerate(tests)]
        exemptions.append({"id": f"EX-{number}", "burden": number % 7, "conditions": conditions, "requires": requires})
    whole = {"format": 1, "id": "large", "authority": "Invented.", "facts": facts, "lists": {"big": listing}}
    return yaml.safe_dump(json.loads(json.dumps(whole | {"exemptions": exemptions})), sort_keys=False)


def figures(given):
    (given.folder / "big.csv").write_text("id,name\n" + "".join(f"{key},{name}\n" for key, name in MEMBERS.items()))
    outside = {"file": "big.csv", "id_column": "id", "name_column": "name"}
    for name, listing in {"With the list in the YAML": {"members": MEMBERS}, "With the list in a CSV": outside}.items():
        (path := given.folder / "schedule.yaml").write_text(schedule(listing))
        own, peers = in_turns([*LIQUET, "schedule", "check", path], [*PYTHON, "-c", PEER, path], rounds=3)
        yield Figure(name, took(own.seconds), took(peers.seconds), target("3 s", own.seconds < 3))
