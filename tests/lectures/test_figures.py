import pytest

from lectures.figures.draw import FIGURES, HERE, stamp


@pytest.mark.parametrize("name", FIGURES)
def test_the_figure_is_not_stale(name):
    drawn = (HERE / f"{name}.svg").read_text("utf-8")
    assert drawn.endswith(stamp(FIGURES[name]())), "run: python lectures/figures/draw.py"


def test_every_figure_is_drawn_by_the_script():
    assert {path.stem for path in HERE.glob("*.svg")} == set(FIGURES)
