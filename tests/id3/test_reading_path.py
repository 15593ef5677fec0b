"""The reference stays short enough to follow, and takes functions of a student's own."""

import inspect
import re
import sys
from pathlib import Path

import pytest
from attrs import evolve

import decisiontree as dt
from tests.support import GOLF, WEATHER, root_name

PACKAGE = Path(dt.__file__).parent
REFERENCE = [*PACKAGE.glob("id3/*.py"), *PACKAGE.glob("c45/*.py")]


def calls_in(work):
    """Each call of a named function of the package, as the list of such calls that led to it."""
    calls = []

    def note(frame, event, _):
        codes = [info.frame.f_code for info in inspect.getouterframes(frame, 0)]
        ours = [c for c in codes if c.co_filename.startswith(str(PACKAGE)) and c.co_name[0] != "<"]
        if event == "call" and ours[:1] == codes[:1]:
            calls.append(ours)

    sys.setprofile(lambda frame, event, _: event == "call" and note(frame, event, _))
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def test_growing_figure_2_takes_few_files_and_functions_and_gain_is_near_the_top():
    grow, weather = dt.grow, dt.datasets.load("weather")
    calls = calls_in(lambda: grow(weather))
    functions = {stack[0] for stack in calls}
    assert len({code.co_filename for code in functions}) <= 6
    assert len(functions) <= 35
    first = next(stack for stack in calls if stack[0].co_name == "gain")
    assert [code.co_name for code in first] == [
        "gain",
        "best",
        "choose",
        "tree_for",
        "grow",
        "grow",
    ]


@pytest.mark.parametrize("path", REFERENCE, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_reference_has_no_invented_words_and_no_flags(path):
    words = r"\b(offer|tall[yi]|judg|hurdle|standing|route|charg)|--[a-z]"
    assert re.findall(words, path.read_text("utf-8"), re.IGNORECASE) == []


def fewest_errors(table):
    return sum(max(row) for row in table)


@pytest.mark.parametrize(
    ("criterion", "root"),
    [
        (dt.gain_ratio, "outlook"),
        (dt.gini_gain, "outlook"),
        (dt.confidence, "humidity"),
        (fewest_errors, "outlook"),
        (lambda table: -dt.gain(table), "temperature"),
    ],
)
def test_any_function_of_a_table_is_a_criterion(criterion, root):
    method = evolve(dt.ID3, criterion=criterion)
    tree = dt.grow(WEATHER, method)
    assert root_name(tree) == root
    assert tree == dt.learn(WEATHER, method) == dt.explain(WEATHER, method).tree
    by_hand = dt.cross_validate(WEATHER, lambda training: dt.grow(training, method), 7)
    assert dt.cross_validate(WEATHER, method, 7) == by_hand


def test_a_criterion_also_places_the_thresholds_unless_another_is_named():
    evenly = evolve(dt.ID3, criterion=dt.split_info)
    temperatures = GOLF.only("temperature")
    assert dt.learn(temperatures, evenly).test.threshold == 71.5
    assert dt.learn(temperatures, evolve(evenly, cut_by=dt.gain)).test.threshold == 84


@pytest.mark.parametrize("learner", [dt.grow, dt.learn])
def test_a_plain_function_is_a_stop_or_a_screen(learner):
    small = evolve(dt.ID3, stops=[lambda counts, depth: sum(counts) < 6])
    binary = evolve(dt.ID3, relevance=lambda table: len(table) == 2)
    assert dt.size(learner(WEATHER, small)) == 4
    assert root_name(learner(WEATHER, binary)) == "humidity"
