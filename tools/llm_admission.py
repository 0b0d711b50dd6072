"""What the gate passes of a language model's proposals, and the size of its calls, with scripted models.

One model gives the answer key's values and quotes. One gives the same quotes with wrong values. Tokens are counted with
GPT-2's tokenizer, which needs more of them than current models do. No real model is called.
"""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from functools import partial
from itertools import product
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import liquet
from liquet.evaluation.case_set import load_case_set

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from provider import Provider, asked, says


def written(value):
    return "; ".join(value) or "none" if isinstance(value, list) else str(value)


def twisted(fact, value):
    if fact.type == "choice":
        return next(key for key in fact.values if key != value)
    if fact.type == "date":
        return date.fromisoformat(value) + timedelta(1)
    return {"boolean": lambda: not value, "number": lambda: value * 10 + 1}.get(fact.type, lambda: "none")()


def reply(schedule, case, lies, request):
    wanted = asked(request).rpartition("Facts wanted: ")[2].split(", ")
    known = {name: case.facts.get(name) for name in wanted if case.evidence.get(name)}
    values = {name: each for name, each in known.items() if each is not None and not isinstance(each, dict)}
    if lies:
        values = {
            name: twisted(schedule.facts[name], each) for name, each in values.items() if each not in ("none", [])
        }
    return says(*((name, written(each), case.evidence[name][0]) for name, each in values.items()))


def measure(found, lies, server, tokens):
    counts = Counter()

    def answer(case, request):
        said, body = reply(found.schedule, case, lies, request), request["body"]
        sent = "".join(each["content"] for each in body["messages"]) + json.dumps(body["response_format"])
        counts.update({"in": len(tokens.encode(sent).ids), "out": len(tokens.encode(said["text"]).ids)})
        return said

    for case in found.cases:
        server.script = [partial(answer, case)]
        record = liquet.screen(found.schedule, case.path, reader="llm")
        counts.update({name: record["usage"][name] for name in ("proposed", "refused")})
        for got, keyed in zip(record["exemptions"], case.key["exemptions"], strict=True):
            counts["false"] += got["verdict"] == "QUALIFIES" != keyed["verdict"]
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case_sets", nargs="+", type=Path)
    sets = [load_case_set(each) for each in parser.parse_args().case_sets]
    tokens = Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json"))
    for found, lies in product(sets, (False, True)):
        with Provider() as server, tempfile.TemporaryDirectory() as home:
            settings = {"PROVIDER": "openai", "BASE_URL": server.url, "MODEL": "scripted", "HOME": home}
            os.environ |= {f"LIQUET_{name}": value for name, value in settings.items()} | {"NO_PROXY": "127.0.0.1"}
            counts = measure(found, lies, server, tokens)
            server.shutdown()
        print(
            f"{found.folder.name:16} {'wrong' if lies else 'right'} values: {counts['refused']} of {counts['proposed']}"
            f" refused, {counts['false']} false QUALIFIES;"
            f" {counts['in'] // len(found.cases)} tokens in, {counts['out'] // len(found.cases)} out"
        )


if __name__ == "__main__":
    main()
