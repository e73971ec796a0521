"""Opens what the command writes in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need Chromium; .ci/check-page installs it and runs them"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, strata, tmp_path):
    """Runs a verb and opens its page. The test fails if that logs anything or asks for another file."""
    page = browser.new_page(viewport={"width": 1400, "height": 900}, color_scheme="light")
    path = tmp_path / "page.html"
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on(
        "request", lambda request: request.url.startswith(path.as_uri()) or complaints.append(request.url)
    )

    def run(*arguments, fragment="", code=0):
        done = strata(*arguments, "-o", path)
        assert done.returncode == code, done.stderr
        page.goto(path.as_uri() + fragment)
        return page

    yield run
    page.close()
    assert complaints == []
