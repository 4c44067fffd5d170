"""Scores names in PyTorch with a model from `pokecorpus train --model lstm`.

python load_in_pytorch.py lstm.safetensors pikachu voltabbit
"""

import json
import sys

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import nn

path, *names = sys.argv[1:]
with safe_open(path, "pt") as file:
    header = json.loads(file.metadata()["pokecorpus"])
# Token 0 ends a name, and stands for its start as well.
alphabet: list[str] = header["alphabet"]
hidden: int = header["settings"]["hidden"]
model = nn.ModuleDict({"lstm": nn.LSTM(len(alphabet), hidden), "output": nn.Linear(hidden, len(alphabet))})
model.load_state_dict(load_file(path))

for name in names:
    tokens = torch.tensor([0, *map(alphabet.index, name), 0])
    states, _ = model["lstm"](nn.functional.one_hot(tokens[:-1], len(alphabet)).float())
    log_prob = -nn.functional.cross_entropy(model["output"](states), tokens[1:], reduction="sum")
    print(json.dumps({"name": name, "log_prob": log_prob.item()}))
