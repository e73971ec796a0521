"""The guide works from its first step to its last, on the real model."""

import doctest
import re
from pathlib import Path

import pytest
from huggingface_hub.errors import LocalEntryNotFoundError
from transcripts import check_transcript

GUIDE = Path(__file__).parents[2] / "docs/guide.md"


def test_the_guide_runs(tool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    (_, download), *steps = re.findall(r"^```(console|python)\n(.*?)^```", GUIDE.read_text(), re.S | re.M)
    names = {}
    try:
        exec(download, names)
    except LocalEntryNotFoundError as error:  # A wrong name of a model or a file raises another error.
        pytest.skip(f"the hub cannot be reached: {error.__cause__}")

    for language, block in steps:
        if language == "console":
            check_transcript(block, tool, tmp_path)
        elif block.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(block, names, GUIDE.name, None, None)
            assert not doctest.DocTestRunner().run(session).failed
        else:
            exec(block, names)
