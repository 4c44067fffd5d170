"""Trains an LSTM in PyTorch on the file from `pokecorpus export -o names.npz --holdout 0.1`.

python train_pytorch.py names.npz
"""

import sys

import numpy as np
import torch
from torch import nn

data = {key: torch.from_numpy(array) for key, array in np.load(sys.argv[1]).items() if key != "alphabet"}
symbols = data["X"].shape[2]
lstm, output = nn.LSTM(symbols, 128, batch_first=True), nn.Linear(128, symbols)
optimiser = torch.optim.Adam([*lstm.parameters(), *output.parameters()], lr=0.005)


def loss(rows: torch.Tensor | slice, suffix: str = "") -> torch.Tensor:
    inputs, targets, mask = (data[key + suffix][rows] for key in ["X", "targets", "mask"])
    return nn.functional.cross_entropy(output(lstm(inputs)[0])[mask], targets[mask])


for epoch in range(1, 11):
    for batch in torch.split(torch.randperm(len(data["X"])), 64):
        optimiser.zero_grad()
        torch.autograd.backward(loss(batch))
        optimiser.step()
    print(f"epoch {epoch}: held-out loss {loss(slice(None), '_val').item():.3f}")
