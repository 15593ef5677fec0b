"""The walkthrough, driven in a real browser."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

import decisiontree as dt
from tests.support import AWKWARD, DATA, GOLF, WEATHER, awkward_table, needs_data, program

STATE = """() => {
  const board = document.getElementById("board");
  return {
    title: document.getElementById("title").textContent,
    overflow: Math.max(board.scrollHeight - board.clientHeight,
                       board.scrollWidth - board.clientWidth),
    font: parseFloat(getComputedStyle(board).fontSize),
    clipped: (h => h.scrollWidth > h.clientWidth)(document.getElementById("title")),
    last: document.getElementById("next").disabled,
    page: document.documentElement.scrollWidth - innerWidth,
  };
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    @contextmanager
    def walk(explanation, width=1280, height=720):
        (path,) = dt.write_working(explanation, tmp_path / "walk.html")
        page, trouble = browser.new_page(viewport={"width": width, "height": height}), []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request",
            lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url),
        )
        page.goto(path.as_uri())
        yield page
        page.close()
        assert trouble == []

    return walk


def every_slide(page):
    states = [page.evaluate(STATE)]
    while not states[-1]["last"]:
        page.keyboard.press("PageDown")
        states.append(page.evaluate(STATE))
    return states


@pytest.mark.parametrize(
    ("table", "method", "end"),
    [
        (lambda: WEATHER, dt.ID3, "The grown tree"),
        (lambda: GOLF, dt.C45, "The pruned tree"),
        (lambda: dt.datasets.load("watermelon"), dt.ID3, "The grown tree"),
        pytest.param(
            lambda: dt.read(DATA / "vote.arff"), dt.C45, "The pruned tree", marks=needs_data
        ),
    ],
    ids=["weather", "golf", "watermelon", "vote"],
)
def test_every_slide_fits_a_projector(opened, table, method, end):
    with opened(dt.explain(table(), method)) as page:
        states = every_slide(page)
    assert states[-1]["title"] == end
    assert not any(state["clipped"] for state in states)
    assert [state for state in states if state["overflow"] > 0 or state["font"] < 16] == []


def test_the_rows_at_the_open_node_are_lit_and_the_gains_are_bars(opened):
    with opened(dt.explain(WEATHER)) as page:
        for _ in range(5):
            page.keyboard.press("ArrowRight")
        widths = [bar.bounding_box()["width"] for bar in page.locator(".bars i:visible").all()]
        assert [w / widths[0] for w in widths] == pytest.approx([1, 0.118, 0.615, 0.195], abs=0.01)
        page.click("#next")
        assert page.locator(".here:visible td:first-child").all_inner_texts() == [
            "1",
            "2",
            "8",
            "9",
            "11",
        ]
        assert page.locator("mfrac:visible").count() == 4
        page.keyboard.press("ArrowLeft")
        assert page.inner_text("#title") == "Choose outlook at the root"


@pytest.mark.parametrize(("guess", "reply"), [("outlook", "Yes, outlook!"), ("windy", "Not windy")])
def test_asking_the_class_hides_the_scores_until_a_guess(opened, guess, reply):
    with opened(dt.explain(WEATHER)) as page:
        page.check("#ask")
        assert "0.247" not in page.inner_text("body")
        assert "outlook" not in page.text_content("#tree")
        page.get_by_role("button", name=guess).click()
        assert reply in page.inner_text("#board")
        assert "0.247" in page.inner_text("#board")


def test_it_fits_a_phone(opened):
    with opened(dt.explain(GOLF, dt.C45), 390, 700) as page:
        assert max(state["page"] for state in every_slide(page)) == 0
        page.click("#back")
        assert page.inner_text("#title") == "Pruning at the root"


def test_names_stay_text(opened):
    with opened(dt.explain(awkward_table())) as page:
        every_slide(page)
        assert set(AWKWARD) <= set(page.locator("td").all_text_contents())


def test_asking_the_class_survives_a_reload_and_the_back_button(opened):
    with opened(dt.explain(WEATHER)) as page:
        page.check("#ask")
        page.reload()
        assert page.get_by_role("button", name="windy").is_visible()
        page.goto("about:blank")
        page.go_back()
        assert page.is_checked("#ask")
        assert page.get_by_role("button", name="windy").is_visible()


def test_a_right_guess_and_a_wrong_one_differ_in_colour(opened):
    colours = set()
    for guess in "outlook", "windy":
        with opened(dt.explain(WEATHER)) as page:
            page.check("#ask")
            page.get_by_role("button", name=guess).click()
            colours.add(page.locator(".reply:visible").evaluate("p => getComputedStyle(p).color"))
    assert len(colours) == 2


def test_space_goes_forwards_after_a_click_on_back(opened):
    with opened(dt.explain(WEATHER)) as page:
        for button in "#next", "#next", "#back":
            page.click(button)
        page.keyboard.press("Space")
        assert page.inner_text("#count").startswith("3 /")
