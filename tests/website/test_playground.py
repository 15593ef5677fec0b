"""The playground and the practice page, driven in Chromium."""

import json
import subprocess
from pathlib import Path
from queue import Queue
from urllib.parse import quote, unquote

import openpyxl
import pytest
from playwright.sync_api import expect

import decisiontree as dt
from decisiontree.homework.exercises import EVERY_TOPIC
from lectures.website.browser.practice import drawn
from tests.support import AWKWARD, GOLF, INPUTS, WEATHER, program
from tests.website.serving import SITE, Handler, served, settled, visit

OUTSIDE_THEIR_BOXES = """() => [...document.querySelectorAll("#view .node")].flatMap((node) => {
  const box = node.querySelector("polygon, path")?.getBBox();
  const sticksOut = (b) => b.x < box.x || b.x + b.width > box.x + box.width;
  const texts = [...node.querySelectorAll(":scope > text")];
  return texts.filter((text) => sticksOut(text.getBBox())).map((text) => text.textContent);
})"""


@pytest.fixture(scope="module")
def loaded(browser, site):
    with visit(browser, site) as page:
        yield settled(page)


@pytest.fixture
def page(loaded):
    return at(loaded)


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


def test_the_first_tree_is_there_without_any_script(browser, site):
    with visit(browser, site, java_script_enabled=False) as page:
        assert "outlook" in page.text_content("#view svg")


def test_changing_a_cell_changes_the_tree_and_the_link_holds_the_change(page, browser, site):
    page.get_by_label("class of object 3", exact=True).select_option(label="N")
    settled(page).get_by_label("outlook of object 12").select_option(label="?")
    changed = WEATHER.with_value(2, "class", "N").with_value(11, "outlook", None)
    assert dt.load(downloaded(settled(page), "Download the saved tree")) == dt.grow(changed)
    assert titles(page)[0] == "humidity"
    with visit(browser, site, "#" + page.url.partition("#")[2]) as other:
        assert titles(other) == titles(page)
    page.get_by_role("button", name="Undo my changes").click()
    assert titles(page)[0] == "outlook"


def test_a_node_shows_its_objects_and_its_working_from_the_keyboard(page):
    page.focus("#view #n-0")
    page.keyboard.press("Enter")
    assert settled(page).locator(".lit td:first-child").all_inner_texts() == [
        "1",
        "2",
        "8",
        "9",
        "11",
    ]
    assert "0.971" in page.inner_text("#view .paper")
    assert page.evaluate("document.activeElement.id") == "n-0"


def test_two_methods_stand_side_by_side(page):
    page.select_option("#built-in", "contact-lenses")
    settled(page).click("#view-compare")
    assert [len(titles(page, f".pair > :nth-child({n})")) for n in (1, 2)] == [15, 7]
    page.fill('form[data-key="method"] [name="--max-depth"]', "many")
    page.keyboard.press("Tab")
    assert "--max-depth" in settled(page).inner_text("#error")


def test_a_tree_is_grown_by_hand_and_compared(page):
    page.click("#view-hand")
    for name in "humidity", "outlook":
        settled(page).locator("#view").get_by_role("button", name=name, exact=True).click()
    text = " ".join(settled(page).inner_text("#view .paper").split())
    assert "yours 6 2 ID3 8 0" in text
    page.get_by_role("button", name="Undo").click()
    assert titles(page) == ["humidity", "N", "P"]


def test_a_token_divides(page):
    page.click("#view-classify")
    settled(page).locator("#view").get_by_label("humidity").select_option(label="high")
    assert "0.500" in settled(page).inner_text("#view .paper")
    assert page.locator(".token").count() == 6


def test_a_threshold_can_be_dragged_and_nudged(page):
    at(
        page,
        table="iris",
        view="regions",
        x="petallength",
        y="petalwidth",
        method={"--max-depth": "2"},
    )
    assert "6 errors" in page.inner_text("#view")
    box = page.locator("#cut-n").bounding_box()
    page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + 30)
    page.mouse.down()
    page.mouse.move(x + 120, y, steps=4)
    page.mouse.up()
    cut = float(settled(page).get_attribute("#cut-n", "aria-valuenow"))
    iris = dt.datasets.load("iris")
    left = [r["class"] for r in iris.records() if r["petallength"] <= cut]
    assert 3.5 < cut < 5
    assert f"{left.count('Iris-versicolor')} Iris-versicolor" in page.text_content("#view #n-0")
    page.focus("#cut-n")
    page.keyboard.press("ArrowLeft")
    assert float(settled(page).get_attribute("#cut-n", "aria-valuenow")) < cut


def test_the_walkthrough_opens_and_the_picture_downloads(page):
    assert "outlook" in downloaded(page, "Download the picture").read_text("utf-8")
    page.click("#walk")
    slides = page.frame_locator("#slides iframe")
    slides.locator("#next").click()
    expect(slides.locator("#title")).to_have_text("Try outlook at the root")
    assert slides.locator("#tree .dot").count() == 14
    page.get_by_role("button", name="Close").click()


@pytest.mark.parametrize(
    "name", ["03-id-column.csv", "23-loose.arff", "arff-bad/short-row.arff", "golf.xlsx"]
)
def test_a_file_gives_the_command_lines_notices_errors_and_tree(page, run, name):
    book = openpyxl.Workbook()
    for row in [*GOLF.names, "class"], *(list(record.values()) for record in GOLF.records()):
        book.active.append(row)
    book.save("golf.xlsx")
    path = Path(Path(name).name)
    path.write_bytes(path.read_bytes() if path.exists() else (INPUTS / name).read_bytes())
    said = run("grow", path, "-o", "tree.json", status=2 * ("bad" in name)).stderr.splitlines()
    page.set_input_files("#file", path)
    page.wait_for_function(
        "(name) => decodeURIComponent(location.hash).includes(name)", arg=path.name
    )
    shown = settled(page).inner_text("#playground").lower()
    assert all(line.split(": ", 1)[-1].lower() in shown for line in said if "Wrote" not in line)
    if "bad" not in name:
        assert dt.load(downloaded(page, "Download the saved tree")) == dt.load("tree.json")


def test_a_file_in_another_encoding_is_refused_until_it_is_named(page):
    content = list((INPUTS / "encodings/ru-cp1251.csv").read_bytes())
    drop = """(bytes) => { const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "ru.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer })) }"""
    page.evaluate(drop, content)
    expect(page.locator("#error")).to_contain_text("not UTF-8")
    page.get_by_text("How to read the table").click()
    page.fill('[name="--encoding"]', "cp1251")
    page.keyboard.press("Tab")
    assert titles(page)[0] == "погода"
    assert page.evaluate(OUTSIDE_THEIR_BOXES) == []


@pytest.mark.parametrize(
    "words", ["ЖЁЛТЫЙ ШИРОКИЙ щавель", "有自己的房子而且信贷情况非常好", "Wide WWW éèê"]
)
def test_labels_in_other_scripts_fit_their_boxes(page, words):
    at(page, file="t.csv", text=f"{words},class\na,{words}\nb,x\na,{words}\n")
    assert titles(page) == [words, words, "x"]
    page.evaluate("document.fonts.ready")
    assert page.evaluate(OUTSIDE_THEIR_BOXES) == []


@pytest.mark.parametrize("view", ["tree", "compare", "hand", "classify"])
def test_names_stay_text_and_a_link_runs_nothing(page, view):
    name = "<img src=x onerror=alert(1)>"
    rows = "".join(
        f"{word.replace(chr(34), '')}\t{name}{i % 2}\n" for i, word in enumerate(AWKWARD * 2)
    )
    at(page, file=f"{name}.tsv", text=f"{name}\tclass\n{rows}", view=view, node=[])
    assert name in page.inner_text("#table th:nth-child(2)")
    assert (page.locator("#playground img").count(), page.is_hidden("#error")) == (0, True)
    for odd in {"table": name}, {"method": {"--method": name}}, {"edits": [[name]]}, {"view": name}:
        assert at(page, **odd).is_visible("#error")
        assert page.locator("#playground img").count() == 0


def test_long_work_can_be_stopped_and_the_page_goes_on(browser, site):
    with visit(browser, site) as page:
        slow = {
            "table": "tic-tac-toe",
            "method": {"--method": "cls", "--lookahead": "3", "--alpha": "cv"},
        }
        settled(page).goto(f"{site}#{quote(json.dumps(slow))}")
        page.click("#stop")
        assert "You stopped" in settled(page).inner_text("#error")
        assert "8 nodes" in at(page).inner_text("#view")


def test_a_failure_to_load_says_what_happened(browser):
    class WithoutThePackage(Handler):
        def do_GET(self):
            self.send_error(503) if "core.zip" in self.path else super().do_GET()

    with served(WithoutThePackage) as broken:
        (page := browser.new_page()).goto(broken)
        expect(page.locator("#error")).to_contain_text("status 503 for core.zip", timeout=60_000)
        page.close()


def test_it_fits_a_phone(browser, site):
    with visit(browser, site, width=390, height=844, has_touch=True) as page:
        for view in "tree", "compare", "hand", "classify", "regions":
            at(settled(page), table="golf", view=view, node=[])
            assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_practice_marks_each_topic_at_once_and_names_a_slip(browser, site):
    with visit(browser, site, "practice.html") as page:
        for topic in EVERY_TOPIC[::-1]:
            page.select_option("#topic", topic)
            page.wait_for_selector("#answers:visible")
            questions = drawn(topic, int(page.url.split("seed=")[1])).questions
            fields = page.locator(".question :is(input, select, textarea)").all()
            for question, field in zip(questions, fields, strict=True):
                (field.select_option if question.kind == "choice" else field.fill)(
                    question.right[0]
                )
            page.get_by_role("button", name="Mark my answers").click()
            expect(page.locator("output")).to_have_text(["Right."] * len(questions))
        fields[0].fill(f"{questions[0].quantity.slips[0][1]:.3f}")
        page.keyboard.press("Tab")
        expect(page.locator("output").first).to_contain_text("natural logarithms")
        page.click("#reveal")
        expect(page.locator("#working")).to_contain_text("Question 5")


def test_it_works_in_firefox(tmp_path):
    """The server adds a script to the page, which reports what Python has drawn."""
    reports = Queue()
    script = """<script>setInterval(() =>
      document.querySelector('#playground[aria-busy="false"]') &&
      fetch("report?" + document.querySelector("#results").textContent), 200)</script>"""

    class Reporting(Handler):
        def do_GET(self):
            if "report?" in self.path:
                reports.put(unquote(self.path))
            if not self.path.endswith("/"):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            return self.wfile.write((SITE / "index.html").read_bytes() + script.encode())

    link = "#" + quote(json.dumps({"table": "golf", "method": {"--method": "c45"}, "node": [0]}))
    with served(Reporting) as site:
        command = [program("firefox-esr"), "--headless", "--profile", tmp_path, site + link]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as firefox:
            try:
                report = reports.get(timeout=120)
            finally:
                firefox.terminate()
    assert "C4.5: 8 nodes" in report
    assert "0.771" in report
