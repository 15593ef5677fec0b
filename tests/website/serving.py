"""The built site on a local server, and a browser that can reach no other host."""

import json
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.support import need, program

SITE = Path(os.environ.get("DECISIONTREE_SITE", "/nowhere"))
PATH = "/some/course/"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.replace(PATH, "/", 1) if PATH in path else "/missing")

    def log_message(self, *_):
        pass


@contextmanager
def served(handler=Handler):
    need((SITE / "index.html").exists(), "DECISIONTREE_SITE to name what lectures/build.py built")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{PATH}"
        server.shutdown()


@contextmanager
def chromium():
    blocked = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[blocked])


@contextmanager
def visit(browser, site, address="", width=1400, height=900, **options):
    """A page that must raise no error, miss no file, and ask nothing of any other host."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    trouble = []
    own = (site, "blob:", "data:")
    context.on(
        "request", lambda r: r.url.startswith(own) or "favicon" in r.url or trouble.append(r.url)
    )
    context.on("response", lambda r: r.status < 400 or "favicon" in r.url or trouble.append(r.url))
    page = context.new_page()
    page.on("pageerror", lambda error: trouble.append(error))
    page.set_default_timeout(40_000)
    page.goto(site + address)
    try:
        yield page
    finally:
        context.close()
    assert trouble == [], trouble


def settled(page):
    """Wait until the playground shows its newest state."""
    page.wait_for_selector('#playground[aria-busy="false"]')
    return page


def at(page, **state):
    """Follow a link, without loading Python again."""
    follow = """(hash) => new Promise((done) => {
      onhashchange = () => setTimeout(done);
      location.hash = hash })"""
    page.evaluate("history.replaceState(null, '', '#before')")
    page.evaluate(follow, quote(json.dumps(state)))
    return settled(page)


def titles(page, within="#view"):
    """The name in each node, in the order of the tree."""
    return [
        t.strip()
        for t in settled(page).locator(f"{within} .node > text:first-of-type").all_text_contents()
    ]


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return Path(download.value.path())
