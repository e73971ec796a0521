"""Runs a comparison over many seeds. `compare(tool, seed, tally)` describes a disagreement, or returns None."""

import argparse
import signal
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

CPU_SECONDS = 2


def compare_in_worker(compare, tool, seed):
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    tally = Counter()
    return compare(tool, seed, tally), tally


def disagreements(compare, tool, seeds, tally):
    """ONNX Runtime crashes or hangs on a few graphs, mostly with empty tensors, so it runs in a worker."""
    left = iter(seeds)
    while True:
        with ProcessPoolExecutor(1) as worker:
            try:
                for seed in left:
                    wrong, counts = worker.submit(compare_in_worker, compare, tool, seed).result()
                    tally.update(counts)
                    yield from [wrong] if wrong else []
                return
            except BrokenProcessPool:
                tally["crashes of ONNX Runtime"] += 1


def main(compare, description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--tool", default="build/bin/strata")
    parser.add_argument("--graphs", type=int, default=5000, help="how many seeds to try")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    tally = Counter(wrong=0)
    seeds = range(arguments.first, arguments.first + arguments.graphs)
    for wrong in disagreements(compare, arguments.tool, seeds, tally):
        tally["wrong"] += 1
        print(wrong, flush=True)
    print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))
    return int(tally["wrong"] > 0)
