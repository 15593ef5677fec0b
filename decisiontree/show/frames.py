"""Drawing the pictures of the slides: as numbered frames, or to fit a screen."""

from collections.abc import Iterator
from itertools import groupby, product
from typing import Any

from attrs import evolve

from decisiontree.show.document import Drawing, Picture
from decisiontree.show.placing import extent
from decisiontree.show.rendering import drawn, graph_of, lay_out, picture_svg
from decisiontree.show.slides import Slide, slides
from decisiontree.working.explain import Explanation

SCREEN = 1400, 620  # points: how large a tree can be and still be read whole on a projector
BIGGER_LETTERS = 18 / 16  # in a picture without counts


def frames(whole: Explanation, kind: str, font: str) -> Iterator[bytes]:
    """The tree at each step that changes it. As it grows, no node moves."""
    trees = (slide.picture for slide in slides(whole, font) if isinstance(slide.picture, Picture))
    for tree, _ in groupby(marked(tree, dots={}, key=True) for tree in trees):
        finished = marked(tree, unborn=frozenset(), undecided=frozenset())
        yield drawn(tree, kind, font, lay_out(graph_of(finished, font)))


def slide_svg(slide: Slide, font: str) -> str:
    if isinstance(slide.picture, Drawing):
        return slide.picture.svg()
    return picture_svg(
        fitted(slide.picture, font) if slide.kind == "result" else slide.picture, font
    )


def fitted(picture: Picture, font: str) -> Picture:
    """The first way to draw a tree in which all of it can be read, or else the most compact."""
    for counts, sideways in product((True, False), (False, True)):
        trial = marked(picture, counts=counts, sideways=sideways)
        sides = zip(extent(lay_out(graph_of(trial, font))), SCREEN)
        if all(side <= most * (1 if counts else BIGGER_LETTERS) for side, most in sides):
            break
    return trial


def marked(picture: Picture, **changes: Any) -> Picture:
    return evolve(picture, marks=evolve(picture.marks, **changes))
