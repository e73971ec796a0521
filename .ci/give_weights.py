"""Writes the corpus's models with random weights to a folder, each with the inputs of its first run as NAME.npz.

usage: give_weights.py SHARED FOLDER MODEL...
"""

import importlib
import sys
from pathlib import Path

import numpy as np
import onnx


def give_weights(shared: Path, model: Path, folder: Path) -> Path:
    sys.dont_write_bytecode = True
    sys.path.append(str(shared / "tools"))
    whole, feeds = importlib.import_module("runnable").corpus_case(model)
    folder.mkdir(exist_ok=True)
    onnx.save(whole, folder / model.name)
    np.savez((folder / model.name).with_suffix(".npz"), **feeds[0])
    return folder / model.name


if __name__ == "__main__":
    for name in sys.argv[3:]:
        give_weights(Path(sys.argv[1]), Path(name), Path(sys.argv[2]))
