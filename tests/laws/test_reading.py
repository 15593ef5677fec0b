"""A table comes back from each format as it went in, and no text raises any error but ours."""

import csv
import io
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import decisiontree as dt
from tests.support import INPUTS

WORDS = st.text("abé晴 ,;:|.'\"\\%{}?", max_size=5).map(lambda middle: f"x{'_'.join(middle)}y")
NUMBERS = st.floats(-1e6, 1e6).map(lambda x: round(x) + 0.25) | st.sampled_from([1e-9, -2.5e300])


@st.composite
def tables(draw):
    """Rows under a header. Each row comes twice, so that no column looks like an identifier."""
    kinds = draw(st.lists(st.sampled_from([WORDS, NUMBERS]), min_size=1, max_size=3))
    full = draw(st.tuples(*kinds, WORDS))
    holed = draw(st.lists(st.tuples(*(kind | st.none() for kind in kinds), WORDS), max_size=4))
    return [f"h{i}" for i in range(len(kinds))] + ["class"], [full, *holed] * 2


def values_of(rows):
    return [list(dict.fromkeys(filter(None, column))) for column in zip(*rows)]


def write_csv(path, header, rows):
    out = io.StringIO()
    csv.writer(out, delimiter="\t" if path.suffix == ".tsv" else ",").writerows([header, *rows])
    path.write_bytes(out.getvalue().encode())


def write_xlsx(path, header, rows):
    workbook = Workbook()
    for row in (header, *rows):
        workbook.active.append(row)
    workbook.save(path)


def joined(cells, spell):
    return ", ".join(
        "?" if c is None else spell(c) if isinstance(c, str) else repr(c) for c in cells
    )


def write_arff(path, header, rows):
    def spell(word):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", word) + "'"

    kinds = [
        "real" if isinstance(v[0], float) else "{" + joined(v, spell) + "}" for v in values_of(rows)
    ]
    declarations = [f"@attribute {name} {kind}" for name, kind in zip(header, kinds)]
    lines = ["@relation r", *declarations, "@data", *(joined(row, spell) for row in rows)]
    path.write_text("\n".join(lines), "utf-8")


def write_names(path, header, rows):
    def spell(word):
        return re.sub(r"[,:|.\\]", r"\\\g<0>", word)

    *kinds, classes = (
        "continuous" if isinstance(v[0], float) else joined(v, spell) for v in values_of(rows)
    )
    path.write_text(
        f"{classes}.\n" + "".join(f"{n}: {k}.\n" for n, k in zip(header, kinds)), "utf-8"
    )
    path.with_suffix(".data").write_text(
        "".join(joined(row, spell) + ".\n" for row in rows), "utf-8"
    )


WRITERS = {
    "csv": write_csv,
    "tsv": write_csv,
    "xlsx": write_xlsx,
    "arff": write_arff,
    "names": write_names,
}


@pytest.mark.parametrize("suffix", WRITERS)
@given(table=tables())
def test_a_table_comes_back_as_it_was_written(scratch, suffix, table):
    header, rows = table
    WRITERS[suffix](scratch / f"t.{suffix}", header, rows)
    assert dt.read(scratch / f"t.{suffix}").records() == tuple(
        dict(zip(header, row)) for row in rows
    )


PIECES = st.text(max_size=3) | st.sampled_from(
    [
        *"\n\n\n,,,;\t\"'{}?%|:.\\ 01ab",
        "1e999",
        "²",
        "NA",
        "1,234",
        "@data",
        "@attribute",
        "sep=",
        "Total",
    ]
)
SEEDS = {
    "csv": "20-missing-value.csv",
    "arff": "24-sparse-weights.arff",
    "names": "22-period.names",
    "data": "22-period.data",
}


@pytest.mark.parametrize("suffix", [*SEEDS, "xlsx"])
@given(
    start=st.integers(0, 130),
    length=st.sampled_from([0, 1, 5, 999]),
    pieces=st.lists(PIECES, max_size=25),
)
@settings(max_examples=400)
def test_any_text_is_read_or_refused_with_our_error(scratch, suffix, start, length, pieces):
    for kind, seed in SEEDS.items():
        (scratch / f"f.{kind}").write_bytes((INPUTS / seed).read_bytes())
    text = (INPUTS / SEEDS.get(suffix, SEEDS["csv"])).read_text()
    start *= length < 999
    damaged = text[:start] + "".join(pieces) + text[start + length :]
    (scratch / f"f.{suffix}").write_bytes(damaged.encode())
    with suppress(dt.InputError):
        assert dt.size(dt.grow(dt.read(scratch / f"f.{suffix}"))) >= 1
