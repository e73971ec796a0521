"""The stubs and the docs say what the package does."""

import ast
import doctest
import re
from pathlib import Path

import pytest

from strata import _core

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")]
    # The guide needs the hub, and has a test of its own.
    if page.stem != "guide" and BLOCK.search(page.read_text())
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, monkeypatch):
    """A page's blocks share their names. Those with prompts must print what they show."""
    monkeypatch.chdir(ROOT)
    names = {}
    for block in BLOCK.findall(page.read_text()):
        session = doctest.DocTestParser().get_doctest(block, {}, page.name, None, None)
        session.globs = names
        if session.examples:
            assert (
                not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session, clear_globs=False).failed
            )
        else:
            exec(block, names)


def test_the_stubs_name_what_the_extension_has():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    def declared(node):
        return {each.name: each for each in node.body if isinstance(each, ast.ClassDef | ast.FunctionDef)}

    stubs = declared(ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text()))
    assert public(stubs) == public(vars(_core))
    for name, stub in stubs.items():
        if isinstance(stub, ast.ClassDef):
            assert public(declared(stub)) == public(vars(getattr(_core, name))), name
    assert Path(_core.__file__).with_name("py.typed").exists()
