"""The picture of a tree's regions."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

import decisiontree as dt
from decisiontree.show.colours import COLOURS, tint
from tests.support import AWKWARD, GOLF, svg_texts

IRIS = dt.datasets.load("iris")
SVG = "{http://www.w3.org/2000/svg}"


def drawn(shown):
    return shown._repr_mimebundle_()["image/svg+xml"]


@pytest.mark.parametrize("method", [dt.ID3, dt.C45, dt.SLIQ], ids=lambda method: method.name)
@pytest.mark.parametrize("x_and_y", [("sepallength", "sepalwidth"), ("petalwidth", "sepallength")])
def test_the_regions_fill_the_plane_and_each_gives_its_leafs_class(method, x_and_y):
    def area(part):
        return (part.x[1] - part.x[0]) * (part.y[1] - part.y[0])

    shown = dt.regions(IRIS, *x_and_y, method)
    assert sum(map(area, shown.regions)) == pytest.approx(area(shown))
    for region in shown.regions:
        middle = dict(zip(x_and_y, (sum(region.x) / 2, sum(region.y) / 2)))
        assert dt.classify(shown.tree, middle) == region.leaf.label


def test_each_dot_of_a_perfect_tree_lies_in_a_region_of_its_colour():
    shown = dt.regions(GOLF, "temperature", "humidity")
    picture = ElementTree.fromstring(drawn(shown))
    boxes = [box.attrib for box in picture.findall(f"{SVG}rect[@class='region']")]
    pairs = set()
    for dot in (circle.attrib for circle in picture.findall(f"{SVG}circle")):
        x, y = float(dot["cx"]), float(dot["cy"])
        (box,) = (
            b
            for b in boxes
            if 0 < x - float(b["x"]) < float(b["width"])
            and 0 < y - float(b["y"]) < float(b["height"])
        )
        pairs.add((dot["fill"], box["fill"]))
    assert pairs == {(colour, tint(colour)) for colour in COLOURS[:2]}


def test_objects_that_cannot_be_drawn_are_counted():
    shown = dt.regions(GOLF.with_value(0, "humidity", None), "temperature", "humidity", dt.C45)
    assert "13 of the 14 objects are drawn." in svg_texts(drawn(shown))


def test_names_stay_text():
    x, y = AWKWARD[:2]
    objects = dt.from_records([{x: n, y: 5, "class": "PN"[n > 2]} for n in (1, 2, 4, 8)])
    assert {x, y} <= set(svg_texts(drawn(dt.regions(objects, x, y))))


def test_the_command_takes_the_methods_options(run):
    full = run("regions", "iris", "sepallength", "sepalwidth", "-o", "r.svg")
    assert "sepalwidth" in svg_texts(Path("r.svg").read_text("utf-8"))
    assert (
        "4 regions" in run("regions", "iris", "sepallength", "sepalwidth", "--max-depth", 2).stdout
    )
    assert int(full.stdout.split()[-2]) > 20
    assert "temperature, humidity" in run("regions", "golf", "outlook", "humidity", status=2).stderr
