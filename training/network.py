"""DeBERTa-v3 with low-rank adapters and the checker's heads.

It is written out here because the checker needs attention masks and positions that the stock model does not take.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from liquet.models.checker.inputs import REASONS, ROLES, Row, stacked
from liquet.models.checker.weights import HEAD_SIZE, PARTS

RANK = 48
FROZEN = 4  # the lowest layers have no adapter, which saves a fifth of the training time
POINTER = 128
_SCALE = (3 * HEAD_SIZE) ** -0.5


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


class Grid:
    """Attention needs the tokens by head, row and place, with padding. This says where each is in the flat list."""

    def __init__(self, passage: Tensor, statements: Tensor, cells: Tensor, buckets: Tensor, like: Tensor) -> None:
        heads = torch.arange(count := like.shape[-1] // HEAD_SIZE)
        self.passage, self.statements = (
            [(each.clamp(0)[..., None] * 3 * count + part * count + heads).movedim(-1, 0) for part in range(3)]
            for each in (passage, statements)
        )
        self.padding, self.own_padding = (
            (each < 0).to(like.dtype)[..., None, :] * -1e4 for each in (passage, statements)
        )
        self.cells = cells[:, None] + heads * (passage.numel() + statements.numel())
        self.buckets = buckets


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str, rank: int) -> None:
        super().__init__()
        self.attend, self.mix, self.widen, self.narrow = (
            Linear(base, *(f"{name}.{each}" for each in names), rank=rank) for names in PARTS.values()
        )
        self.first_norm, self.second_norm = Norm(base, f"{name}.attention.output"), Norm(base, f"{name}.output")
        self.register_buffer("far", _by_distance(base, self.attend.weight, self.attend.bias), persistent=False)

    def forward(self, x: Tensor, grid: Grid, kept: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Gives the tokens, or only those that are `kept`, and where the statements looked."""
        parts = self.attend(x).reshape(-1, HEAD_SIZE)
        query, key, value = (F.embedding(each, parts) for each in grid.passage)
        own_query, own_key, own_value = (F.embedding(each, parts) for each in grid.statements)
        query, own_query = query * _SCALE, own_query * _SCALE
        far = self.far[0][..., grid.buckets] * _SCALE, self.far[1][..., grid.buckets.flip(0)]
        length, shape = key.shape[2], own_key.shape[2:4]

        by_query, by_key = _by_place(query, key, far, 0)
        read = (query @ key.mT + by_query + by_key + grid.padding).softmax(-1) @ value

        by_query, by_key = _by_place(own_query, key, far, length)
        outward = (
            (own_query.flatten(2, 3) @ key.mT).unflatten(2, shape) + by_query + (by_key + grid.padding)[:, :, None]
        )
        by_query, by_key = _by_place(own_query, own_key, far, 0)
        inward = own_query @ own_key.mT + by_query + by_key + grid.own_padding
        outward, inward = torch.cat([outward, inward], -1).softmax(-1).split([length, shape[1]], -1)
        own_read = (outward.flatten(2, 3) @ value).unflatten(2, shape) + inward @ own_value

        every = torch.cat([read.flatten(1, 2), own_read.flatten(1, 3)], 1).flatten(0, 1)
        x, cells = (x, grid.cells) if kept is None else (F.embedding(kept, x), F.embedding(kept, grid.cells))
        x = self.first_norm(x + self.mix(F.embedding(cells, every).flatten(1)))
        return self.second_norm(x + self.narrow(F.gelu(self.widen(x)))), outward


def _by_distance(base: dict[str, Tensor], weight: Tensor, bias: Tensor) -> Tensor:
    """A layer's query and key for each distance between two tokens."""
    table = base["encoder.rel_embeddings.weight"]
    table = F.layer_norm(table, table.shape[1:], base["encoder.LayerNorm.weight"], base["encoder.LayerNorm.bias"], 1e-7)
    return F.linear(table, weight, bias).unflatten(-1, (3, -1, HEAD_SIZE))[:, :2].permute(1, 2, 3, 0).contiguous()


def _by_place(query: Tensor, key: Tensor, far: tuple[Tensor, Tensor], offset: int) -> tuple[Tensor, Tensor]:
    """Word to distance, and distance to word. The first query stands `offset` after the first key."""
    rows, columns, middle = query.shape[-2], key.shape[-2], far[0].shape[-1] // 2
    rising, falling = middle + offset - columns + 1, middle - offset - rows + 1
    by_query = _skewed(query, far[1][..., falling : falling + rows + columns], columns)
    return by_query, _skewed(key, far[0][..., rising : rising + rows + columns], rows).mT


def _skewed(words: Tensor, distances: Tensor, columns: int) -> Tensor:
    """Each word's scores by distance, shifted by its number, which turns them into scores by place."""
    rows, width = words.shape[-2], distances.shape[-1]
    scores = (words.flatten(1, -2) @ distances).reshape(*words.shape[:-2], rows * width)
    return scores[..., rows - 1 : rows * width - 1].unflatten(-1, (rows, width - 1))[..., :columns]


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

    def inputs(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        given = {name: torch.from_numpy(each) for name, each in stacked(rows).items()}
        return {"embedded": self.words[given.pop("ids")], **given}

    def forward(
        self,
        embedded: Tensor,
        marks: Tensor,
        cells: Tensor,
        passage: Tensor,
        statements: Tensor,
        shown: Tensor,
        buckets: Tensor,
    ) -> dict:
        x, grid, precision = self.norm(embedded), Grid(passage, statements, cells, buckets, embedded), embedded.dtype
        shares = ((statements >= 0) / (statements >= 0).sum(-1, keepdim=True))[:, :, None]
        kept, length = torch.cat([shown, statements[:, :, 0]], 1).clamp(0), shown.shape[1]
        looked = []
        for at, layer in enumerate(self.layers):
            if at == FROZEN:
                x = x + self.marks[marks].to(precision)
            if at == len(self.layers) * 2 // 3:
                middle = x.float()
            x, outward = layer(x, grid, kept.flatten() if at == len(self.layers) - 1 else None)
            looked.append((shares.to(precision) @ outward)[:, :, :, 0])
        x = x.float().unflatten(0, kept.shape)
        heads = torch.cat([x[:, :1], x[:, length:]], 1)  # the passage's own, then each statement's
        tokens = torch.cat([F.embedding(shown.clamp(0), middle), x[:, :length]], -1)
        worded = (shares @ F.embedding(statements.clamp(0), middle))[:, :, 0]
        attention = torch.cat(looked).narrow(-1, 0, length).permute(1, 2, 3, 0).float()
        return {
            "verdicts": self.verdict(F.gelu(self.pool(heads))),
            "reasons": self.reason(heads[:, 0]),
            "corrects": self.corrects(tokens)[..., 0],
            "roles": self._point(tokens, torch.cat([worded, heads[:, 1:]], -1), attention),
        }

    def _point(self, tokens: Tensor, statements: Tensor, looked: Tensor) -> Tensor:
        """What each token is to each statement. Where the statement's words looked is most of the answer."""
        token, token_key = self.token(tokens)[:, None].chunk(2, -1)
        statement, statement_key = self.statement(statements)[:, :, None].chunk(2, -1)
        attended = self.attended(torch.log1p(100 * looked))
        state = F.gelu(attended + token + statement + self.product(token_key * statement_key))
        beside = F.conv1d(state.flatten(0, 1).mT, self.spread, padding=4, groups=POINTER)
        return self.roles(F.gelu(state + beside.mT.reshape(state.shape)))
