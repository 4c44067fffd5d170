"""The same network in PyTorch: `torch_peer.py LIST HIDDEN EPOCHS NAMES`.

Prints the seconds spent training, the last epoch's loss and the names sampled a second. Start-up is not counted.
"""

import sys
import time
from pathlib import Path

import torch
from torch import nn
from torch.nn.functional import cross_entropy, one_hot

PADDING = -100
BATCH, SAMPLE_BATCH = 64, 2000


class Network(nn.Module):
    def __init__(self, symbols: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(symbols, hidden, batch_first=True)
        self.output = nn.Linear(hidden, symbols)


def train(network: Network, names: list[list[int]], epochs: int) -> tuple[float, float]:
    targets = nn.utils.rnn.pad_sequence([torch.tensor([*name, 0]) for name in names], True, PADDING)
    inputs = one_hot(nn.functional.pad(targets[:, :-1].clamp(min=0), (1, 0)), network.output.out_features).float()
    lengths = (targets != PADDING).sum(1)
    optimiser = torch.optim.Adam(network.parameters(), lr=0.005, fused=True)
    start, total = time.perf_counter(), 0.0
    for _ in range(epochs):
        total = 0.0
        for batch in torch.split(torch.randperm(len(names)), BATCH):
            steps = int(lengths[batch].max())
            logits = network.output(network.lstm(inputs[batch, :steps])[0])
            loss = cross_entropy(logits.flatten(0, 1), targets[batch, :steps].flatten())
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            total += loss.item() * int(lengths[batch].sum())
    return time.perf_counter() - start, total / int(lengths.sum())


def sample(network: Network, batches: int) -> float:
    """Finished names leave the batch, and are never turned into text."""
    start = time.perf_counter()
    for _ in range(batches):
        tokens, state = torch.zeros(SAMPLE_BATCH, dtype=torch.long), None
        while len(tokens):
            hidden, state = network.lstm(one_hot(tokens, network.output.out_features).float()[:, None], state)
            tokens = torch.multinomial(network.output(hidden[:, 0]).softmax(-1), 1)[:, 0]
            going = tokens != 0
            tokens, state = tokens[going], (state[0][:, going], state[1][:, going])
    return batches * SAMPLE_BATCH / (time.perf_counter() - start)


def main() -> None:
    words = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    hidden, epochs, count = map(int, sys.argv[2:])
    tokens = {letter: token for token, letter in enumerate(sorted(set("".join(words))), 1)}
    torch.manual_seed(0)
    network = Network(len(tokens) + 1, hidden)
    seconds, loss = train(network, [[tokens[letter] for letter in word] for word in words], epochs)
    with torch.inference_mode():
        print(seconds, loss, sample(network, count // SAMPLE_BATCH))


if __name__ == "__main__":
    main()
