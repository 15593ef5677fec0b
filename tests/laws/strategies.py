"""Random tables of counts."""

import numpy as np
from hypothesis import strategies as st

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
