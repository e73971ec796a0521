import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The random forms are those that engines are probed with.
sys.path += [str(ROOT / "targets/probe"), str(ROOT / "tests/runtime")]
