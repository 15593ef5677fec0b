from itertools import combinations

import pytest
from hypothesis import given, settings

import decisiontree as dt
from decisiontree.show.rendering import lay_out, to_svg
from tests.support import AWKWARD, FIGURE_2, WEATHER, awkward_table, svg_texts, training_sets


def texts(tree, **options):
    return svg_texts(to_svg(dt.to_graphviz(tree, **options)))


def test_figure_2_shows_its_tests_branches_and_counts():
    assert {"outlook", "9 P, 5 N", "sunny", "humidity", "high", "3 N"} <= set(
        texts(dt.grow(WEATHER))
    )


def test_a_tree_by_hand_draws_and_prints_without_counts():
    assert "windy" in texts(FIGURE_2)
    assert dt.to_text(FIGURE_2).splitlines()[3] == "outlook = overcast: P"


def test_a_depth_limit_says_what_it_hid():
    shown = texts(dt.grow(WEATHER), max_depth=1)
    assert shown.count("2 nodes hidden") == 2
    assert "high" not in shown


def test_names_stay_text():
    assert {*AWKWARD, "<i>a_$b$\\"} <= set(texts(dt.grow(awkward_table())))


def test_control_characters_cannot_break_a_picture_or_a_terminal():
    tree = dt.grow(dt.from_records([{"a": "x\x1b[2J", "c": "p"}, {"a": "y\nz", "c": "q"}]))
    assert {"x\\x1b[2J", "y\\nz"} <= set(texts(tree))
    assert dt.to_text(tree) == "a = x\\x1b[2J: p (1.0)\na = y\\nz: q (1.0)"


@given(training_sets())
@settings(max_examples=15)
def test_no_two_nodes_overlap(objects):
    for a, b in combinations(lay_out(dt.to_graphviz(dt.grow(objects))).values(), 2):
        apart = abs(a.x - b.x) >= (a.size.wide + b.size.wide) / 2
        assert apart or abs(a.y - b.y) >= (a.size.high + b.size.high) / 2


@pytest.mark.parametrize(
    ("kind", "start"),
    [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")],
)
def test_each_format_is_drawn_in_silence(kind, start, tmp_path, capfd):
    dt.draw(dt.grow(WEATHER), tmp_path / f"tree.{kind}", font="No Such Font")
    assert (tmp_path / f"tree.{kind}").read_bytes().startswith(start)
    assert capfd.readouterr() == ("", "")


def test_a_notebook_shows_values_as_themselves():
    assert "outlook" in svg_texts(dt.grow(WEATHER)._repr_mimebundle_()["image/svg+xml"])
    assert ">overcast</td>" in dt.counts(WEATHER, "outlook")._repr_mimebundle_()["text/html"]
    page = awkward_table()._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
