"""An engine from PyPI, in an environment and a process of its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import worker
from samples import Case, agree

QUIET = {"ORT_DISABLE_TELEMETRY": "1", "OPENCV_LOG_LEVEL": "SILENT", "OMP_NUM_THREADS": "1", "CI": "true"}


@dataclass(frozen=True)
class Product:
    package: str
    preferred_opset: int
    fixed_sizes: bool = False
    tolerance: float = 2e-3
    # Samples for each unit of an operator's variety: at first, and at most if some run and some fail.
    samples: tuple[int, int] = (12, 64)
    # Those that its integer kernels run fastest on, if not int8.
    activation_codes: str | None = None


PRODUCTS = {
    "onnxruntime": Product("onnxruntime", 23, samples=(6, 24), activation_codes="uint8"),
    "opencv": Product("opencv-python-headless", 20, fixed_sizes=True, samples=(16, 112)),
    "openvino": Product("openvino", 20),
    # It computes in float16.
    "qnn": Product("onnxruntime-qnn", 20, fixed_sizes=True, tolerance=0.03, samples=(10, 30)),
}


class Installed:
    def __init__(self, engine: str, version: str, home: Path) -> None:
        self.engine, self.product = engine, PRODUCTS[engine]
        folder = home / f"{self.product.package}-{version}"
        self.python = folder / "bin/python"
        if not (folder / "ready").exists():
            is_old = engine == "onnxruntime" and [*map(int, version.split("."))] < [1, 19]
            requirements = [f"{self.product.package}=={version}.*", "numpy<2" if is_old else "numpy"]
            subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", folder], check=True)
            pip = [
                sys.executable,
                "-m",
                "pip",
                "--python",
                str(self.python),
                "install",
                "--quiet",
                "--no-compile",
            ]
            subprocess.run(pip + requirements, check=True, env=self.environment())
            (folder / "ready").touch()
        self.process: subprocess.Popen[bytes] | None = None

    @staticmethod
    def environment() -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | QUIET

    def command(self, job: str) -> list[str]:
        return [str(self.python), "-B", worker.__file__, job]

    def registry(self) -> Any:
        return json.loads(
            subprocess.run(
                self.command("registry"), env=self.environment(), check=True, capture_output=True
            ).stdout
        )

    def ask(self, request: worker.Arrays) -> worker.Arrays:
        pipe = subprocess.PIPE
        self.process = self.process or subprocess.Popen(
            self.command(self.engine),
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            env=self.environment(),
        )
        assert self.process.stdin and self.process.stdout
        worker.send(self.process.stdin, request)
        answer = worker.receive(self.process.stdout)
        if answer is None:
            sys.exit(f"{self.engine} does not start; try {' '.join(self.command(self.engine))}")
        return answer

    def runs(self, model: bytes, case: Case) -> bool:
        """A crash or a hang is a failure like any other, unless an earlier sample had done the damage."""
        names = [output.name for output in case.model.graph.output]
        request = {"model": np.frombuffer(model, np.uint8), "names": names, **case.feed}
        answer = self.ask(request)
        answer = self.ask(request) if "crashed" in answer else answer
        return names[0] in answer and agree(
            case.results, [answer[name] for name in names], self.product.tolerance
        )

    def stop(self) -> None:
        if self.process:
            self.process.communicate()
        self.process = None
