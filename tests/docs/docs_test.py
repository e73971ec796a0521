"""The examples and generated tables in the docs are true."""

import re
from pathlib import Path

import pytest
from transcripts import check_transcript

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = ("examples", "tests", "bindings", "litert", "passes")


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.S | re.M)
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        if page.stem != "guide"  # Its steps build on each other; guide_test.py runs them.
        for number, block in enumerate(pattern.findall(page.read_text()))
    ]


def squeezed(code):
    return "".join(code.split())


@pytest.fixture(scope="module")
def all_cpp():
    return squeezed("".join(path.read_text() for name in SOURCES for path in (ROOT / name).rglob("*.?pp")))


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_is_shown(block, tool, tmp_path):
    """They run in a scratch folder that looks like the project's root."""
    for name in ("models", "examples", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    check_transcript(block, tool, tmp_path)


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("$ strata --version\n...\n", "a lone"),
        ("$ strata --version\nsomething else\n", "strata --version"),
        ("$ strata check absent.onnx > /dev/null 2>&1\n", "exit code 2"),
        ("$ strata ops > /dev/null\n$ echo $?\n1\n", "exit code 0"),
    ],
)
def test_a_false_transcript_fails(block, complaint, tool, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        check_transcript(block, tool, tmp_path)


@pytest.mark.parametrize("block", blocks("cpp"))
def test_cpp_is_taken_from_compiled_code(block, all_cpp):
    found = squeezed(block) in all_cpp
    assert found, block


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    def is_found(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in re.findall(r"\]\((?!https?:)([^)]+)", prose(page)) if not is_found(link)] == []


def test_the_readme_lists_every_page():
    table = prose(ROOT / "README.md").split("## Documentation")[1]
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in table] == []


@pytest.mark.parametrize(("page", "flags"), [("operators", []), ("kinds", ["--kinds"])])
def test_the_table_is_the_generated_one(strata, page, flags):
    table = strata("ops", *flags, "--format", "markdown").stdout
    assert (ROOT / f"docs/{page}.md").read_text().endswith("\n\n" + table)


def test_the_table_of_rewrites_has_each_name_and_no_other(strata):
    refusal = strata("dump", "models/cnn.onnx", "--fuse", "--skip", "?").stderr
    table = prose(ROOT / "docs/simplify.md").split("## The rewrites")[1].split("\n#")[0]
    listed = re.findall(r"`([a-z-]+)`", "".join(re.findall(r"^\|[^|]*", table, re.M)))
    assert sorted(listed) == sorted(refusal.split("there are ")[1].strip().split(", "))


def test_every_code_is_explained(strata):
    codes = strata("check", "-", "--allow", "?").stderr.split("the codes are: ")[1].strip().split(", ")
    page = (ROOT / "docs/diagnostics.md").read_text()
    assert re.findall(r"^\| `([a-z-]+)` \|", page, re.M) == codes


@pytest.mark.parametrize("page", ["install", "ci"])
def test_the_apt_line_is_the_one_that_the_build_prints(page):
    packages = (ROOT / "environment/debian.txt").read_text().splitlines()[-1]
    assert f"apt-get install -y {packages}" in (ROOT / f"docs/{page}.md").read_text()
