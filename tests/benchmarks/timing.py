"""Timing rivals side by side, and printing the ratios."""

import subprocess
import time
from statistics import geometric_mean

import numpy as np
from attrs import evolve

import decisiontree as dt
from decisiontree.show.words import aligned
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
UNTUNED = ["vote", "soybean", "credit-g", "vehicle", "splice"]  # the code was not tuned on these


def read(name):
    return dt.read(DATA / f"{name}.arff")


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
