import csv
import sys
from pathlib import Path

import pytest

import decisiontree as dt
from decisiontree.study.experiments import NAMES
from decisiontree.study.trials import with_redundant
from tests.support import WEATHER, svg_texts

MONKS = dt.datasets.load("monks-3")


@pytest.mark.parametrize("name", NAMES)
def test_an_experiment_depends_on_its_seed_alone(name):
    first, again, other = (
        dt.experiment(name, MONKS.take(range(0, 432, 7)), 1, seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_noise_runs_from_no_error_to_guessing():
    results = dt.experiment("noise", MONKS, runs=3)
    assert results.rows[0][1:5] == (0, 0, 0, 0)
    assert results.rows[-1][2:5] == pytest.approx([50, 50, 50], abs=6)


def test_total_ignorance_leaves_the_majority():
    assert dt.experiment("ignorance", WEATHER, runs=1).rows[-1] == pytest.approx(
        (100, 500 / 14, 500 / 14)
    )


def test_a_redundant_attribute_is_a_coarser_copy():
    assert dt.counts(with_redundant(WEATHER), "outlook (coarse)").rows == ((2, 3), (7, 2))


@pytest.mark.parametrize("name", NAMES)
def test_the_command_writes_a_table_and_a_plot(run, name):
    printed = run("experiment", name, "weather", "--runs", 1, "-o", "r.csv", "-o", "r.svg").stdout
    header, *rows = csv.reader(Path("r.csv").read_text().splitlines())
    assert len(rows) == len(printed.splitlines()) - 3
    assert set(header) & set(svg_texts(Path("r.svg").read_bytes()))


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert 'pip install ".[plots]"' in run("experiment", "noise", "-o", "r.png", status=2).stderr
