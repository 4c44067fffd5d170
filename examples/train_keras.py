"""Trains an LSTM in Keras on the file from `pokecorpus export -o names.npz --holdout 0.1`.

python train_keras.py names.npz
"""

import sys

import keras
import numpy as np

data = np.load(sys.argv[1])
symbols = len(data["alphabet"])
model = keras.Sequential([keras.layers.LSTM(128, return_sequences=True), keras.layers.Dense(symbols, "softmax")])
# Weighted by the mask, the loss is in nats a letter and padding counts for nothing.
loss = keras.losses.CategoricalCrossentropy(reduction="mean_with_sample_weight")
model.compile(keras.optimizers.Adam(0.005), loss)

for epoch in range(1, 11):
    model.fit(data["X"], data["Y"], sample_weight=data["mask"], batch_size=64, verbose=0)
    held_out = model.evaluate(data["X_val"], data["Y_val"], sample_weight=data["mask_val"], verbose=0)
    print(f"epoch {epoch}: held-out loss {held_out:.3f}")
