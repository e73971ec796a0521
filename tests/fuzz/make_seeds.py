"""Writes the fuzzer's first inputs into a folder: the samples, and the models of the C++ tests.

usage: make_seeds.py STRATA_TESTS FOLDER
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import onnx

ROOT = Path(__file__).parent.parent.parent


def main():
    tests, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    for sample in ROOT.glob("models/*.onnx"):
        shutil.copy(sample, folder)
    subprocess.run([tests], cwd=ROOT, env=os.environ | {"STRATA_SEED_FOLDER": str(folder)}, check=True)
    for source in folder.glob("*.onnxtxt"):
        if source.stat().st_size < 4_000:
            try:
                model = onnx.parser.parse_model(source.read_bytes().decode(errors="replace"))
            except onnx.parser.ParseError:
                continue  # It stays as text, which is an input too.
            source.with_suffix(".onnx").write_bytes(model.SerializeToString())
        source.unlink()


if __name__ == "__main__":
    main()
