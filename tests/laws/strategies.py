"""Random tables of counts, and training sets whose every cell Hypothesis can shrink."""

import numpy as np
from hypothesis import strategies as st

import decisiontree as dt

SLACK = 1e-9
WHOLE = st.integers(0, 9)
WEIGHTS = WHOLE | st.floats(0.01, 50)


@st.composite
def tables(draw, whole=False, most_branches=4):
    """A table with at least one object in it."""
    branches, classes = draw(st.integers(2, most_branches)), draw(st.integers(2, 4))
    cells = st.lists(
        WHOLE if whole else WEIGHTS, min_size=branches * classes, max_size=branches * classes
    )
    return np.array(draw(cells.filter(any)), dtype=float).reshape(branches, classes)


@st.composite
def with_unknowns(draw, batches=1):
    """A table of known objects, then the class counts of some unknown ones."""
    known = draw(tables())
    counts = st.lists(WEIGHTS, min_size=known.shape[1], max_size=known.shape[1])
    return known, *(np.array(draw(counts), dtype=float) for _ in range(batches))


@st.composite
def drawn_sets(draw, most_rows=40, unknown=True):
    """Small numbers and few values, so that ties, repeats and empty branches are common."""
    widths = draw(st.lists(st.sampled_from([0, 0, 2, 3, 5, 12]), min_size=1, max_size=4))
    classes = draw(st.integers(2, 4))
    numbers = st.integers(-3, 9).map(float) | st.sampled_from([0.1, 0.2, 0.1 + 1e-6, 1e9])
    cells = [st.integers(0, width - 1) if width else numbers for width in widths]
    if unknown and draw(st.booleans()):
        cells = [st.one_of(cell, cell, cell, st.just(np.nan)) for cell in cells]
    weight = st.sampled_from([1, 0.5, 3.25, 0]) if draw(st.booleans()) else st.just(1)
    row = st.tuples(*cells, st.integers(0, classes - 1), weight)
    fewest = draw(st.integers(1, most_rows))
    rows = st.lists(row, min_size=fewest, max_size=most_rows)
    *columns, labels, weights = zip(*draw(rows.filter(lambda rows: any(r[-1] for r in rows))))
    attributes = [dt.Attribute(f"a{i}", range(w) if w else None) for i, w in enumerate(widths)]
    return dt.TrainingSet(
        attributes, dt.Attribute("class", "PNQR"[:classes]), columns, labels, weights
    )
