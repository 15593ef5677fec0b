"""The walkthrough, driven in a real browser."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from attrs import evolve
from playwright.sync_api import sync_playwright

import decisiontree as dt
from tests.support import AWKWARD, DATA, GOLF, WEATHER, awkward_table, needs_data, program

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
SCREENS = {"projector": (1280, 720, 14), "phone": (390, 844, 11)}  # and the smallest text
TABLES = [
    ("weather", dt.ID3),
    ("weather", dt.CLS),
    *((name, dt.C45) for name in ("golf", "contact-lenses", "watermelon-unknowns", "iris")),
    ("petals", dt.C45),
    ("iris", dt.cart("cv")),
    *(pytest.param(n, dt.C45, marks=needs_data) for n in ("vote", "labor", "soybean", "credit-g")),
]


def table(name):
    if name == "petals":
        return table("iris").only(["petallength", "petalwidth"])
    return dt.datasets.load(name) if name in dt.datasets.names() else dt.read(DATA / f"{name}.arff")


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    @contextmanager
    def walk(explanation, width=1280, height=720, **options):
        (path,) = dt.write_working(explanation, tmp_path / "walk.html")
        page, trouble = browser.new_page(viewport={"width": width, "height": height}, **options), []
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


def every_slide(page, least=14):
    states = [page.evaluate(LEGIBILITY, least)]
    while not states[-1]["last"]:
        page.keyboard.press("PageDown")
        states.append(page.evaluate(LEGIBILITY, least))
    return states


def go_to(page, title):
    while page.inner_text("#title") != title:
        page.click("#next")


def dots_in(page, node):
    return [int(dot.text_content()) for dot in page.locator(f"#{node} .dot").all()]


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(("name", "method"), TABLES, ids=lambda v: getattr(v, "name", v))
def test_every_step_can_be_read(opened, name, method, screen):
    width, height, least = SCREENS[screen]
    with opened(dt.explain(table(name), method), width, height) as page:
        states = every_slide(page, least)
    assert states[-1]["title"] == ("The pruned tree" if method.prune else "The grown tree")
    assert [state for state in states if state["faults"]] == []
    assert states[-1]["whole"] or screen == "phone" or name in ("soybean", "credit-g")


def test_the_check_of_legibility_finds_each_kind_of_fault(opened):
    with opened(dt.explain(WEATHER)) as page:
        page.add_style_tag(content="h1 {font-size: 9px} table {width: 2000px} .dot {scale: 9}")
        faults = " ".join(page.evaluate(LEGIBILITY, 14)["faults"])
    assert all(words in faults for words in ("9.0 px", "overflows", "cut off", "on other text"))


def test_it_works_in_firefox(tmp_path):
    """The page walks through itself, and Firefox prints what it finds."""
    (path,) = dt.write_working(dt.explain(GOLF, dt.C45), tmp_path / "walk.html")
    walk = f"""<script>const check = {LEGIBILITY.partition(chr(10))[2]};
      const states = [check(14)];
      while (!states.at(-1).last) states.push((byId("next").click(), check(14)));
      dump(`states ${{JSON.stringify(states)}}\\n`);</script>"""
    path.write_text(path.read_text("utf-8") + walk, "utf-8")
    (tmp_path / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    command = [
        program("firefox-esr"),
        "--headless",
        "--profile",
        tmp_path,
        "--window-size=1280,720",
    ]
    command += ["--screenshot", tmp_path / "last.png", path.as_uri()]
    printed = subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=True
    ).stdout
    states = json.loads(printed.split("states ")[1].splitlines()[0])
    assert states[-1]["title"] == "The pruned tree"
    assert [state for state in states if state["faults"]] == []


def test_iris_takes_few_steps_and_a_plane_gains_a_region_with_each_cut(opened):
    with opened(dt.explain(table("iris"), dt.C45)) as page:
        assert len(every_slide(page)) <= 43
    with opened(dt.explain(table("petals"), dt.C45)) as page:
        regions = [s.locator(".region").count() for s in page.locator("section.choice").all()]
    assert regions[:2] == [2, 3]


def test_the_objects_go_down_the_tree_and_an_unknown_value_splits_one(opened):
    with opened(dt.explain(WEATHER.with_value(11, "outlook", None), dt.C45)) as page:
        assert dots_in(page, "n") == list(range(1, 15))
    fractional = evolve(dt.ID3, send=dt.in_proportion)
    with opened(dt.explain(WEATHER.with_value(11, "outlook", None), fractional)) as page:
        go_to(page, "Choose outlook at the root")
        below = [dots_in(page, f"n-{branch}") for branch in range(3)]
        assert below == [[1, 2, 8, 9, 11, 12], [3, 7, 12, 13], [4, 5, 6, 10, 12, 14]]
        assert page.locator("#tree .dot:has(path)").all_text_contents() == ["12"] * 3


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", 14), ("reduce", 0)])
def test_the_dots_move_unless_motion_is_unwelcome(opened, motion, moving):
    with opened(dt.explain(WEATHER), reduced_motion=motion) as page:
        assert page.evaluate("byId('next').click(), document.getAnimations().length") == moving


def test_a_large_result_can_be_dragged_and_zoomed(opened):
    with opened(dt.explain(table("tic-tac-toe"), dt.C45, depth=0)) as page:
        page.keyboard.press("End")
        seen = page.locator("#tree .node:not(.outside)")
        before = seen.evaluate_all("nodes => nodes.map(node => node.id)")
        page.mouse.move(900, 600)
        page.mouse.down()
        page.mouse.move(500, 100)
        page.mouse.up()
        assert seen.evaluate_all("nodes => nodes.map(node => node.id)") != before
        page.click("#all")
        assert seen.count() == dt.size(dt.learn(table("tic-tac-toe"), dt.C45)) > len(before)


def test_the_rows_at_the_open_node_are_lit_and_the_gains_are_bars(opened):
    with opened(dt.explain(WEATHER)) as page:
        go_to(page, "Choose outlook at the root")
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
