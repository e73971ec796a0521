"""The examples and generated tables in the docs are true."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = (
    "examples",
    "tests",
    "graph",
    "layers",
    "parser",
    "bindings",
    "passes",
    "proto",
    "report",
    "writer",
    "cli",
)


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.S | re.M)
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(pattern.findall(page.read_text()))
    ]


def squeezed(code):
    return "".join(code.split())


@pytest.fixture(scope="module")
def all_cpp():
    return squeezed("".join(path.read_text() for name in SOURCES for path in (ROOT / name).rglob("*.?pp")))


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_is_shown(block, tool, tmp_path):
    """They run in a scratch folder that looks like the project's root. A line `...` skips any lines."""
    for name in ("models", "examples", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    environment = os.environ | {"PATH": f"{Path(tool).parent}:{os.environ['PATH']}"}
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, *shown = step.splitlines()
        command = command.replace("./dev run", "strata")
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        pattern = "".join(
            r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + " *\n" for line in shown
        )
        assert re.fullmatch(pattern, done.stdout), f"$ {command}\n{done.stdout}"


@pytest.mark.parametrize("block", blocks("cpp"))
def test_cpp_is_taken_from_compiled_code(block, all_cpp):
    found = squeezed(block) in all_cpp
    assert found, block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(("page", "flags"), [("operators", []), ("kinds", ["--kinds"])])
def test_the_table_is_the_generated_one(strata, page, flags):
    table = strata("ops", *flags, "--format", "markdown").stdout
    assert (ROOT / f"docs/{page}.md").read_text().endswith("\n\n" + table)


def test_every_rewrite_is_explained(strata):
    names = strata("dump", "-", "--fuse", "--skip", "?").stderr.split("there are ")[1].strip().split(", ")
    pages = (ROOT / "docs/simplify.md").read_text() + (ROOT / "docs/fusion.md").read_text()
    assert [name for name in names if f"`{name}`" not in pages] == []


def test_every_code_is_explained(strata):
    codes = strata("check", "-", "--allow", "?").stderr.split("the codes are: ")[1].strip().split(", ")
    page = (ROOT / "docs/diagnostics.md").read_text()
    assert re.findall(r"^\| `([a-z-]+)` \|", page, re.M) == codes


@pytest.mark.parametrize("page", ["install", "ci"])
def test_the_apt_line_is_the_one_that_the_build_prints(page):
    packages = (ROOT / "environment/debian.txt").read_text().splitlines()[-1]
    assert f"apt-get install -y {packages}" in (ROOT / f"docs/{page}.md").read_text()
