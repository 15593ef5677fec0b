import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import decisiontree as dt
from tests.support import AWKWARD, GOLF, WEATHER, awkward_table, program, svg_texts

RUSSIAN = dt.from_records({"погода": w, "идти": c} for w, c in [("ясно", "да"), ("дождь", "нет")])


def test_markdown_has_formulas_and_keeps_names_as_text():
    assert r"$I ( 9 , 5 ) = - \frac{9}{14} \log_2 \frac{9}{14}" in dt.to_markdown(
        dt.explain(WEATHER)
    )
    page = MarkdownIt().enable("table").render(dt.to_markdown(dt.explain(awkward_table())))
    root = ElementTree.fromstring(f"<div>{page}</div>")
    assert set(AWKWARD) <= {"".join(cell.itertext()) for cell in root.iter("td")}
    assert not {element.tag for element in root.iter()} & {"b", "i", "em", "a", "strong"}


def test_the_terminal_keeps_names_as_text():
    assert all(word in str(dt.explain(awkward_table())) for word in AWKWARD)


@pytest.mark.parametrize(
    ("engine", "working", "words"),
    [
        ("pdflatex", lambda: dt.explain(GOLF, dt.C45), ["gain(outlook)", "Don't Play"]),
        ("pdflatex", lambda: dt.explain_rules(WEATHER), ["drop outlook = sunny"]),
        ("xelatex", lambda: dt.explain(awkward_table()), AWKWARD),
        ("xelatex", lambda: dt.explain(dt.datasets.load("watermelon")), ["纹理"]),
        ("xelatex", lambda: dt.explain_classifying(dt.grow(RUSSIAN), {}), ["дождь"]),
    ],
)
def test_the_latex_compiles_and_shows_every_name(engine, working, words, tmp_path):
    dt.write_working(working(), tmp_path / "w.tex")
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "w.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Missing character" not in (tmp_path / "w.log").read_text(errors="replace")
    text = subprocess.check_output([program("pdftotext"), "w.pdf", "-"], cwd=tmp_path).decode()
    assert [word for word in words if word not in text] == []


def test_no_node_moves_from_frame_to_frame(tmp_path):
    frames = [
        path.read_text("utf-8") for path in dt.write_working(dt.explain(GOLF), tmp_path / "f.svg")
    ]
    assert len({re.search(r"viewBox.*?translate\(.*?\)", f, re.DOTALL)[0] for f in frames}) == 1
    for label in ("outlook", "sunny", "humidity"):
        assert (
            len(
                {
                    spot
                    for f in frames
                    for spot in re.findall(rf'x="\S+" y="\S+"(?=[^>]*> ?{label})', f)
                }
            )
            == 1
        )
    assert "?" in svg_texts(frames[0])
    assert "outlook" not in frames[0]
    assert "?" not in svg_texts(frames[-1])


def test_the_tokens_picture_carries_the_shares(run):
    run("explain", "weather", "--classify", "humidity=high", "-o", "t.svg")
    assert {"0.357", "0.286", "0.143", "0.214"} <= set(svg_texts(Path("t.svg").read_bytes()))


def test_the_command_writes_each_format(run):
    run(
        "explain",
        "weather",
        "--depth",
        0,
        "-o",
        "w.md",
        "-o",
        "w.tex",
        "-o",
        "f.pdf",
        "-o",
        "f.png",
    )
    assert {"w.md", "w.tex", "f-01.pdf", "f-02.png"} <= {path.name for path in Path().iterdir()}
    assert "At outlook = rain" in run("explain", "weather", "--node", "rain").stdout
    assert "fewest bits" in run("explain", "golf", "--rules").stdout
    assert "exceptions" in run("explain", "weather", "--window", 4).stdout


def test_the_formulas_for_u_cover_fractions_of_an_error_only_when_they_occur():
    gappy = dt.datasets.load("watermelon-unknowns")
    assert "A fraction of an error" in str(dt.explain(gappy, dt.C45))
    assert "A fraction of an error" not in str(dt.explain(dt.datasets.load("golf"), dt.C45))


def test_a_tree_that_is_folded_at_its_root_names_its_test():
    tree = dt.grow(dt.datasets.load("weather"))
    assert dt.to_text(tree, 0) == "a test of outlook: [7 nodes hidden]"
