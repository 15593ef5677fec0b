"""Timing rivals side by side, and printing the ratios."""

import os
import subprocess
import time
import warnings
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch

import numpy as np
from attrs import evolve

import decisiontree as dt
from decisiontree.show.words import aligned
from tests.peers.weka import write_arff
from tests.support import DATA

TEN = [
    "kr-vs-kp",
    "mushroom",
    "nursery",
    "krkopt",
    "hypothyroid",
    "segment",
    "waveform",
    "spambase",
    "letter",
    "adult",
]
SMALL = ["vote", "soybean", "credit-g", "vehicle", "splice"]


def file_of(name):
    """A public set; or a made-up one, which is written to the current folder."""
    if name not in MADE_UP:
        return DATA / f"{name}.arff"
    path = Path(f"{name}.arff").resolve()
    return path if path.exists() else write_arff(MADE_UP[name](), path)


def read(name):
    with warnings.catch_warnings(action="ignore"):
        return dt.read(file_of(name))


def on_cores(count, clock):
    def limited():
        with patch.dict(os.environ, DECISIONTREE_CORES=str(count)):
            return clock()

    return limited


def warmed(clock):
    """A Java program's clock, after two seconds in which Java compiles it."""
    spent = 0
    while spent < 2:
        spent += clock()
    return clock


def timed(work):
    """A function that does the work and gives its seconds."""

    def clock():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return clock


def on_fresh(work, objects):
    """A new training set each time, so that nothing is remembered from the last run."""

    def clock():
        fresh = evolve(objects)
        return timed(lambda: work(fresh))()

    return clock


def process(*command):
    return timed(lambda: subprocess.run(command, capture_output=True, check=True))


def race(*clocks, rounds=7):
    """The best time of each. They take turns, so that a busy moment slows them all."""
    return np.min([[clock() for clock in clocks] for _ in range(rounds)], axis=0)


def report(title, names, rows, ratios):
    """Milliseconds for each name, then each ratio of two of them, with its geometric mean."""
    lines = [
        ["", *(f"{name} ms" for name in names), *(f"{names[a]} / {names[b]}" for a, b in ratios)]
    ]
    for label, times in rows.items():
        quotients = (f"{times[a] / times[b]:.2f}" for a, b in ratios)
        lines.append([label, *(f"{1000 * t:.1f}" for t in times), *quotients])
    means = (f"{geometric_mean(t[a] / t[b] for t in rows.values()):.2f}" for a, b in ratios)
    lines.append(["geometric mean", *[""] * len(names), *means])
    print(f"\n{title}\n{aligned(lines)}", flush=True)


def synthetic(rows, numeric, nominal, seed=0):
    """A concept on six attributes, with 5% of the classes replaced at random."""
    random = np.random.default_rng(seed)
    cells = np.vstack(
        [random.normal(size=(numeric, rows)).round(3), random.integers(4, size=(nominal, rows))]
    )
    high = cells > np.median(cells, axis=1, keepdims=True)
    classes = (high[0] & high[-1]) | (high[1] & ~high[-2]) | (high[2] & high[-3])
    attributes = [dt.Attribute(f"a{i}", None if i < numeric else "wxyz") for i in range(len(cells))]
    objects = dt.TrainingSet(
        tuple(attributes), dt.Attribute("class", "NP"), cells, classes, np.ones(rows)
    )
    return dt.corrupt(objects, 0.05, ["class"], seed)


def noisy(unknown=0.0, classes=2):
    """8,000 rows of a dozen mixed attributes. The class depends on five, and on much noise."""
    random, rows = np.random.default_rng(1), 8000
    x = np.vstack([random.normal(size=(6, rows)).round(2), random.integers(4, size=(6, rows))])
    score = x[0] + x[1] * x[2] + (x[6] == 1) - (x[7] > 1) + random.normal(0, 0.8, rows)
    attributes = [dt.Attribute(f"a{i}", None if i < 6 else "wxyz") for i in range(12)]
    labels = score.argsort().argsort() * classes // rows
    target = dt.Attribute("class", range(classes))
    return dt.blank(dt.TrainingSet(attributes, target, x, labels, np.ones(rows)), unknown)


def wide():
    """20,000 rows of five attributes with 200 values each, and 50 classes."""
    random, rows = np.random.default_rng(0), 20_000
    x = random.integers(200, size=(5, rows))
    attributes = [dt.Attribute(f"a{i}", range(200)) for i in range(5)]
    labels, target = (x[0] + x[1] // 100) % 50, dt.Attribute("class", range(50))
    return dt.corrupt(dt.TrainingSet(attributes, target, x, labels, np.ones(rows)), 0.2, ["class"])


MADE_UP = {
    "noisy": noisy,
    "noisy, 5% unknown": lambda: noisy(0.05),
    "noisy, 4 classes": lambda: noisy(classes=4),
    "noisy, 4 classes, 15% unknown": lambda: noisy(0.15, 4),
    "wide": wide,
}
GROUPS = {"the ten sets": TEN, "five small sets": SMALL, "made-up tables": MADE_UP}
