"""Trains the checker's adapters on the corpus, on a CPU: python training/train.py FOLDER

It saves to FOLDER as it goes, and takes up from there if it is run again.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from random import Random

import numpy as np
import torch
from corpus import read_trades
from network import Network
from torch import Tensor
from torch.nn import functional as F

from examples import IGNORED, Check, Lesson, Search, pairs
from liquet.models.checker.base import TOKENIZER, base_folder
from liquet.models.checker.inputs import UNSETTLED, Words

CORPUS = Path(__file__).parent / "corpus"
BATCH = 900  # tokens
TEMPTED = -3  # the log odds from which a wrong find of the search is made a check


@dataclass(frozen=True)
class Round:
    files: dict[str, tuple[float, float]]  # by pattern: how many times a text is seen as checks, and as a search
    pairs: float
    rates: tuple[float, float]  # at its start and end, as shares of the highest
    most_steps: int | None = None  # where it stops, to fit two cores
    mines: bool = False  # whether the search's mistakes are checked too


BROAD = ("context", "land", "papers", "people", "premises", "public", "traps")
AIMED = ("filings", "letters", "notices", "owners")  # at the kinds of mistake that the first round leaves
PLAIN = ("asides", "parties", "plain")  # for what it is then too timid about, with decoys to keep it honest
ROUNDS = [
    Round({f"{kind}-*.txt": (0.9, 1.5) for kind in BROAD}, 1, (1, 0.7), most_steps=850),
    Round(
        {f"{kind}-*.txt": (0.42, 0.25) for kind in BROAD} | {f"{kind}-*.txt": (1.3, 1.2) for kind in AIMED},
        0.1,
        (0.7, 0),
        mines=True,
    ),
    Round(
        {f"{kind}-*.txt": (0.45, 0.45) for kind in BROAD} | {f"{kind}-*.txt": (0.5, 0.6) for kind in AIMED},
        0.1,
        (0.65, 0.5),
        mines=True,
    ),
    Round(
        {f"{kind}-*.txt": (0.17, 0.15) for kind in BROAD + AIMED} | {f"{kind}-*.txt": (1.3, 1.4) for kind in PLAIN},
        0.05,
        (0.5, 0),
        mines=True,
    ),
]


def examples_of(files: Sequence[Path], words: Words, random: Random, times: tuple[float, float]) -> tuple[list, list]:
    trades = [trade for file in files for trade in read_trades(file, [])]
    checks, searches = [], []
    for trade in trades:
        for text in trade.texts:
            lesson = Lesson(trade, text, words, random)
            for _ in range(int(times[0] + random.random())):
                checks += lesson.checks()
            for _ in range(int(times[1] + random.random()) if lesson.sentences else 0):
                stranger = random.choice(list(random.choice(trades).facts.values()))
                searches.append(
                    lesson.search([stranger] * (stranger.name not in trade.facts and random.random() < 0.3))
                )
    return checks, searches


def batches(examples: list, random: Random) -> list[list]:
    """Of like lengths, to save padding."""
    found: list[list] = [[]]
    for each in sorted(
        examples, key=lambda each: (len(each.row.passage) // 8, len(each.row.statements), random.random())
    ):
        rows = [other.row for other in [*found[-1], each]]
        asked = max(len(row.statements) for row in rows) * max(len(s) for row in rows for s in row.statements)
        if found[-1] and len(rows) * (len(each.row.passage) + asked) > BATCH:
            found.append([])
        found[-1].append(each)
    random.shuffle(found)
    return found


def run(network: Network, batch: Sequence[Check | Search]) -> dict[str, Tensor]:
    return network(**network.inputs([each.row for each in batch]))


def check_losses(network: Network, batch: Sequence[Check]) -> dict[str, Tensor]:
    out = run(network, batch)
    verdicts, reasons = torch.tensor([(each.verdict, each.reason) for each in batch]).T
    return {
        "check": F.cross_entropy(out["verdicts"][:, 0], verdicts, reduction="sum", label_smoothing=0.005) / 10,
        "reason": F.cross_entropy(out["reasons"], reasons, reduction="sum") / 40,
    }


def search_losses(network: Network, batch: Sequence[Search], mistakes: list[Check]) -> dict[str, Tensor]:
    """Adds to `mistakes` the checks that this batch's wrong finds would lead to."""
    out = run(network, batch)
    losses: dict[str, Tensor] = defaultdict(int)
    for at, each in enumerate(batch):
        count = len(each.verdicts)
        verdicts = out["verdicts"][at, 1 : count + 1]
        losses["search"] += F.cross_entropy(verdicts, torch.tensor(each.verdicts), reduction="sum") / 30
        if each.by_sentence is not None:
            roles = out["roles"][at, :count, : len(each.row.passage)]
            pooled = torch.stack([roles[:, start:end, :2].logsumexp(1) for start, end in each.sentences], 1)
            corrects = torch.stack([out["corrects"][at, start:end].logsumexp(0) for start, end in each.sentences])
            false = pooled[..., 1].detach().numpy() - 99 * (each.by_sentence[..., 0] != 0)
            for asked in np.argsort(-false.max(1))[:3]:
                if false[asked].max() > TEMPTED and each.verdicts[asked] == UNSETTLED:
                    mistakes += each.lesson.mistaken(*each.asked[asked], int(false[asked].argmax()))
            losses["sentence"] += _missed(pooled, each.by_sentence) / 60
            losses["inside"] += _missed(roles[..., 2], each.by_token[..., 0]) / 1500
            losses["value"] += _missed(roles[..., 3], each.by_token[..., 1]) / 150
            losses["corrects"] += _missed(corrects, np.array(each.corrects, np.float32)) / 30
    return losses


def _missed(logits: Tensor, wanted: np.ndarray) -> Tensor:
    targets = torch.from_numpy(wanted)
    return F.binary_cross_entropy_with_logits(logits, targets.clamp(0), (targets != IGNORED).float(), reduction="sum")


def steps_of(lesson: Round, words: Words, random: Random) -> list[list]:
    checks, searches = [], []
    for pattern, times in lesson.files.items():
        own = examples_of(sorted((CORPUS / "fit").glob(pattern)), words, random, times)
        checks, searches = checks + own[0], searches + own[1]
    for check, search in pairs(CORPUS / "pairs.jsonl", words):
        checks += [check] * (random.random() < lesson.pairs)
        searches += [search] * (random.random() < lesson.pairs)
    print(
        len(checks),
        "checks,",
        len(searches),
        "searches;",
        [sum(len(e.row) for e in each) for each in (checks, searches)],
        "tokens",
        flush=True,
    )
    both = batches(checks, random), batches(searches, random)
    mixed = [
        batch
        for _, batch in sorted(
            ((at / len(own), batch) for own in both for at, batch in enumerate(own)), key=lambda each: each[0]
        )
    ]
    return [list(filter(None, step)) for step in zip_longest(mixed[::2], mixed[1::2])]


def train(base: Path, folder: Path) -> None:
    torch.manual_seed(0)
    words = Words(base / TOKENIZER)
    network = Network(base, torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32)
    highest = {
        "layers": 4e-4,
        "pool": 3e-5,
        "verdict": 2e-4,
        "marks": 2e-3,
        "token": 2e-4,
        "statement": 2e-4,
        "corrects": 4e-4,
    }
    groups = [
        {"params": [each], "highest": highest.get(name.split(".")[0], 1.5e-3)}
        for name, each in network.named_parameters()
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    mistakes: list[Check] = []
    done, checkpoint = (0, 0), folder / "checkpoint.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    for number, lesson in list(enumerate(ROUNDS))[done[0] :]:
        steps, seen, started = steps_of(lesson, words, Random(number)), defaultdict(list), time.monotonic()
        count, from_rest = lesson.most_steps or len(steps), not number or not ROUNDS[number - 1].rates[1]
        for at, step in list(enumerate(steps))[done[1] if number == done[0] else 0 : count]:
            rate = np.interp(at, (0, len(steps)), lesson.rates) * (min(1, (at + 1) / 30) if from_rest else 1)
            for group in optimizer.param_groups:
                group["lr"] = group["highest"] * float(rate)
            for batch in step:
                if isinstance(batch[0], Check):
                    width = len(batch[0].row)
                    alike = [each for each in mistakes if 0.7 * width <= len(each.row) <= width + 8][:6] * lesson.mines
                    mistakes = [each for each in mistakes[-200:] if each not in alike]
                    losses = check_losses(network, batch + alike)
                else:
                    losses = search_losses(network, batch, mistakes)
                sum(losses.values()).backward()
                for name, loss in losses.items():
                    seen[name].append(loss.item())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimizer.step()
            optimizer.zero_grad()
            if (last := at + 1 == count) or at % 50 == 49:
                means = ", ".join(f"{name} {np.mean(each):.3f}" for name, each in sorted(seen.items()))
                print(
                    f"round {number}, step {at + 1} of {count}, {time.monotonic() - started:.0f} s: {means}",
                    flush=True,
                )
                seen.clear()
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save(state | {"done": (number + 1, 0) if last else (number, at + 1)}, folder / "saving.pt")
                (folder / "saving.pt").replace(checkpoint)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    train(base_folder(), arguments.folder)
