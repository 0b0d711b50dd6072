"""DeBERTa-v3 with low-rank adapters and the checker's heads.

It is written out here because the checker needs attention masks and positions that the stock model does not take.
"""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from liquet.models.checker.inputs import REASONS, ROLES, SEARCHED
from liquet.models.checker.weights import HEAD_SIZE, PARTS

RANK = 48
FROZEN = 4  # the lowest layers have no adapter, which saves a fifth of the training time
POINTER = 128


class Linear(nn.Module):
    """A frozen layer, and with a rank, a small trained one that is added to it."""

    def __init__(self, base: dict[str, Tensor], *names: str, rank: int) -> None:
        super().__init__()
        weight = torch.cat([base[f"{name}.weight"] for name in names])
        self.register_buffer("weight", weight, persistent=False)
        self.register_buffer("bias", torch.cat([base[f"{name}.bias"] for name in names]), persistent=False)
        self.rank = rank
        if rank:
            self.down = nn.Parameter(torch.randn(rank, weight.shape[1]) / weight.shape[1] ** 0.5)
            self.up = nn.Parameter(torch.zeros(weight.shape[0], rank))

    def forward(self, x: Tensor) -> Tensor:
        if not self.rank:
            return F.linear(x, self.weight, self.bias)
        flat = x.flatten(0, -2)
        low = F.linear(flat, self.down.to(x.dtype))
        return F.linear(flat, self.weight, self.bias).addmm_(low, self.up.to(x.dtype).T).unflatten(0, x.shape[:-1])


class Norm(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.register_buffer("weight", base[f"{name}.LayerNorm.weight"], persistent=False)
        self.register_buffer("bias", base[f"{name}.LayerNorm.bias"], persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        return F.layer_norm(x, self.weight.shape, self.weight, self.bias, 1e-7)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str, rank: int) -> None:
        super().__init__()
        self.attend, self.mix, self.widen, self.narrow = (
            Linear(base, *(f"{name}.{each}" for each in names), rank=rank) for names in PARTS.values()
        )
        self.first_norm, self.second_norm = Norm(base, f"{name}.attention.output"), Norm(base, f"{name}.output")
        self.register_buffer("far", _by_distance(base, self.attend.weight, self.attend.bias), persistent=False)

    def forward(self, x: Tensor, buckets: Tensor, padding: Tensor, own_padding: Tensor) -> tuple[Tensor, Tensor]:
        """`x` has the passage's tokens, and then each statement's. Gives too where the statements looked."""
        length, shape = padding.shape[1], own_padding.shape[1:]
        query, key, value = self.attend(x).unflatten(-1, (3, -1, HEAD_SIZE)).permute(2, 0, 3, 1, 4).unbind()
        far = self.far[0][..., buckets], self.far[1][..., buckets.flip(0)]
        parts = (each.split([length, x.shape[1] - length], 2) for each in (query, key, value))
        (query, own_query), (key, own_key), (value, own_value) = (
            (first[:, None].contiguous(), rest.unflatten(2, shape).transpose(1, 2)) for first, rest in parts
        )
        padding = padding[:, None, None, None]
        read = (_scores(query, key, far, 0) + padding).softmax(-1) @ value
        outward = _scores(own_query, key, far, length) + padding
        inward = _scores(own_query, own_key, far, 0) + own_padding[:, :, None, None]
        outward, inward = torch.cat([outward, inward], -1).softmax(-1).split([length, shape[1]], -1)
        own_read = outward @ value + inward @ own_value
        mixed = torch.cat([each.transpose(2, 3).flatten(1, 2).flatten(2) for each in (read, own_read)], 1)
        x = self.first_norm(x + self.mix(mixed))
        return self.second_norm(x + self.narrow(F.gelu(self.widen(x)))), outward


def _by_distance(base: dict[str, Tensor], weight: Tensor, bias: Tensor) -> Tensor:
    """A layer's query and key for each distance between two tokens."""
    table = base["encoder.rel_embeddings.weight"]
    table = F.layer_norm(table, table.shape[1:], base["encoder.LayerNorm.weight"], base["encoder.LayerNorm.bias"], 1e-7)
    return F.linear(table, weight, bias).unflatten(-1, (3, -1, HEAD_SIZE))[:, :2].permute(1, 2, 3, 0).contiguous()


def _scores(query: Tensor, key: Tensor, far: tuple[Tensor, Tensor], offset: int) -> Tensor:
    """Word to word, word to distance and distance to word. The first query stands `offset` after the first key."""
    rows, columns, middle = query.shape[-2], key.shape[-2], far[0].shape[-1] // 2
    rising, falling = middle + offset - columns + 1, middle - offset - rows + 1
    by_query = _skewed(query @ far[1][..., falling : falling + rows + columns], columns)
    by_key = _skewed(key @ far[0][..., rising : rising + rows + columns], rows)
    return (query @ key.mT + by_query + by_key.mT) * (3 * HEAD_SIZE) ** -0.5


def _skewed(scores: Tensor, columns: int) -> Tensor:
    """Each row shifted by its number, which turns scores by distance into scores by place."""
    rows, width = scores.shape[-2:]
    return scores.flatten(-2)[..., rows - 1 : rows * width - 1].unflatten(-1, (rows, width - 1))[..., :columns]


class Network(nn.Module):
    def __init__(self, folder: Path, precision: torch.dtype = torch.float32) -> None:
        super().__init__()
        exact = {name.removeprefix("deberta."): each for name, each in load_file(folder / "model.safetensors").items()}
        base = {name: each.to(precision) for name, each in exact.items()}
        depth = sum(name.endswith("intermediate.dense.bias") for name in base)
        self.register_buffer("words", base["embeddings.word_embeddings.weight"], persistent=False)
        width = self.words.shape[1]
        self.norm = Norm(base, "embeddings")
        self.marks = nn.Parameter(torch.zeros(4, width))
        self.layers = nn.ModuleList(Layer(base, f"encoder.layer.{at}", RANK * (at >= FROZEN)) for at in range(depth))
        self.pool, self.verdict = nn.Linear(width, width), nn.Linear(width, 3)
        for layer, name in ((self.pool, "pooler.dense"), (self.verdict, "classifier")):
            layer.load_state_dict({part: exact[f"{name}.{part}"] for part in ("weight", "bias")})
        self.reason = nn.Linear(width, len(REASONS))
        self.corrects = nn.Linear(2 * width, 1)
        self.token, self.statement = nn.Linear(2 * width, 2 * POINTER), nn.Linear(2 * width, 2 * POINTER)
        self.attended = nn.Linear(depth * width // HEAD_SIZE, POINTER)
        self.spread = nn.Parameter(torch.zeros(POINTER, 1, 9))
        self.product, self.roles = nn.Linear(POINTER, POINTER), nn.Linear(POINTER, len(ROLES))
        nn.init.constant_(self.roles.bias, -4)
        nn.init.constant_(self.corrects.bias, -4)

    def embed(self, passage: Tensor, statements: Tensor) -> Tensor:
        return self.words[torch.cat([passage, statements.flatten(1)], 1)]

    def forward(self, embedded: Tensor, passage: Tensor, marks: Tensor, statements: Tensor, buckets: Tensor) -> dict:
        precision, length, shape = embedded.dtype, passage.shape[1], statements.shape[1:]
        x = self.norm(embedded)
        paddings = [(each == 0).to(precision) * -1e4 for each in (passage, statements)]
        shares = (statements > 0) / (statements > 0).sum(-1, keepdim=True)
        looked = []
        for at, layer in enumerate(self.layers):
            if at == FROZEN:
                x = x + self.marks[F.pad(marks, (0, shape[0] * shape[1]), value=SEARCHED)].to(precision)
            if at == len(self.layers) * 2 // 3:
                middle = x.float()
            x, outward = layer(x, buckets, *paddings)
            looked.append((shares[:, :, None, None].to(precision) @ outward)[:, :, :, 0])
        x = x.float()
        heads = torch.cat(
            [x[:, :1], x[:, length:].unflatten(1, shape)[:, :, 0]], 1
        )  # the passage's own, then each statement's
        tokens = torch.cat([middle[:, :length], x[:, :length]], -1)
        worded = (shares[:, :, None] @ middle[:, length:].unflatten(1, shape))[:, :, 0]
        return {
            "verdicts": self.verdict(F.gelu(self.pool(heads))),
            "reasons": self.reason(heads[:, 0]),
            "corrects": self.corrects(tokens)[..., 0],
            "roles": self._point(tokens, torch.cat([worded, heads[:, 1:]], -1), torch.cat(looked, 2).float()),
        }

    def _point(self, tokens: Tensor, statements: Tensor, looked: Tensor) -> Tensor:
        """What each token is to each statement. Where the statement's words looked is most of the answer."""
        token, token_key = self.token(tokens)[:, None].chunk(2, -1)
        statement, statement_key = self.statement(statements)[:, :, None].chunk(2, -1)
        attended = self.attended(torch.log1p(100 * looked).mT)
        state = F.gelu(attended + token + statement + self.product(token_key * statement_key))
        beside = F.conv1d(state.flatten(0, 1).mT, self.spread, padding=4, groups=POINTER)
        return self.roles(F.gelu(state + beside.mT.reshape(state.shape)))
