"""Fits the small networks that src/pun/network.rs runs, and writes them in its format."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingRegressor
from torch import nn

Floats = NDArray[np.float32]

# Chosen by the correlation on ideas left out.
TEACHER_NETWORKS = 2
TEACHER_UNITS = [192, 64]
STUDENT_UNITS = [48, 16]
BATCH = 256
CHOICE_PENALTY = 0.02


class Network(nn.Module):
    """Dense layers on standardised features."""

    def __init__(self, features: Floats, units: Sequence[int], dropout: float = 0.0) -> None:
        super().__init__()
        self.mean = torch.from_numpy(features.mean(axis=0))
        # The floor keeps a rare flag from becoming a huge input.
        self.scale = torch.from_numpy(np.maximum(features.std(axis=0), 0.2))
        self.dense = [nn.Linear(inputs, outputs) for inputs, outputs in pairwise([features.shape[1], *units, 1])]
        hidden = [step for layer in self.dense[:-1] for step in (layer, nn.ReLU(), nn.Dropout(dropout))]
        self.steps = nn.Sequential(*hidden, self.dense[-1])

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        outputs: torch.Tensor = self.steps((features - self.mean) / self.scale)
        return outputs.squeeze(-1)


def predict(networks: Sequence[Network], features: Floats) -> Floats:
    with torch.no_grad():
        return torch.stack([network.eval()(torch.from_numpy(features)) for network in networks]).mean(dim=0).numpy()


def regress(network: Network, features: Floats, targets: Floats, epochs: int, weight_decay: float) -> Network:
    inputs, wanted = torch.from_numpy(features), torch.from_numpy(targets)
    nn.init.constant_(network.dense[-1].bias, float(targets.mean()))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=weight_decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.004, epochs * -(-len(inputs) // BATCH))
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(len(inputs)), BATCH):
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.mse_loss(network(inputs[batch]), wanted[batch]))
            optimiser.step()
            schedule.step()
    return network


class Teacher:
    """The mean of boosted trees and large networks, which predicts better than either and is too slow to ship."""

    def __init__(self, features: Floats, ratings: Floats) -> None:
        networks = (Network(features, TEACHER_UNITS, dropout=0.3) for _ in range(TEACHER_NETWORKS))
        self.networks = [regress(network, features, ratings, epochs=12, weight_decay=0.3) for network in networks]
        self.trees = HistGradientBoostingRegressor(
            max_iter=600,
            learning_rate=0.04,
            min_samples_leaf=30,
            max_features=0.2,
            early_stopping=False,
            random_state=0,
        ).fit(features, ratings)

    def predict(self, features: Floats) -> Floats:
        by_trees = np.asarray(self.trees.predict(features), dtype=np.float32)
        return (predict(self.networks, features) + by_trees) * np.float32(0.5)


def distil(features: Floats, predictions: Floats) -> Network:
    return regress(Network(features, STUDENT_UNITS), features, predictions, epochs=20, weight_decay=0.01)


def fit_linear_choice(features: Floats, is_right: NDArray[np.bool_], groups: list[list[int]]) -> Network:
    """A log-linear model of which candidate in each group is the right one. A group with none teaches nothing."""
    groups = [group for group in groups if is_right[group].any()]
    rows = nn.utils.rnn.pad_sequence([torch.tensor(group) for group in groups], batch_first=True, padding_value=-1)
    inputs = torch.from_numpy(features)[rows]
    is_wrong = ~torch.from_numpy(is_right)[rows]
    network = Network(features, [])
    optimiser = torch.optim.Adam(network.parameters(), lr=0.05)
    for _ in range(200):
        log_odds = network(inputs).masked_fill(rows < 0, -1e9).log_softmax(dim=1)
        loss = -log_odds.masked_fill(is_wrong, -1e9).logsumexp(dim=1).mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss + CHOICE_PENALTY * network.dense[0].weight.square().sum())
        optimiser.step()
    return network


def write_network(network: Network, labels: list[str], path: Path) -> None:
    """The standardisation is folded into the first layer."""
    lines = []
    for index, layer in enumerate(network.dense):
        weights, bias = layer.weight.detach().T, layer.bias.detach()
        if index == 0:
            weights = weights / network.scale[:, None]
            bias = bias - network.mean @ weights
        names = labels if index == 0 else ["unit"] * len(weights)
        for name, row in [*zip(names, weights, strict=True), ("bias", bias)]:
            lines.append("\t".join([name, *(f"{weight:.4g}" for weight in row.tolist())]) + "\n")
    path.write_text("".join(lines))
