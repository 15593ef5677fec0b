import re
from pathlib import Path

import pytest

import decisiontree as dt
from tests.support import svg_texts

PLANT = dt.datasets.PLANT.read_text()
TWO_STAGES = """
decide = "drill"
leave = { payoff = 0 }
[drill]
cost = 100
chance = "<oil>"
dry = { probability = 0.6, payoff = 0 }
[drill.wet]
probability = 0.4
decide = "develop"
sell = { payoff = 300 }
[drill.wet.pump]
cost = 200
chance = "price"
high = { probability = 0.5, payoff = 900 }
low = { probability = 0.5, payoff = 250 }
"""


@pytest.fixture
def decide(tmp_path):
    def decide(text):
        (tmp_path / "p.toml").write_text(text)
        return dt.decide(dt.read_problem(tmp_path / "p.toml"))

    return decide


def test_the_plant(decide):
    analysis = decide(PLANT)
    assert analysis.rolled.nets == pytest.approx((340, 230))
    assert analysis.policy == (((), "plant", "large"),)
    assert (analysis.no_loss, analysis.foretold, analysis.information) == pytest.approx(
        (0.7, 538, 198)
    )


@pytest.mark.parametrize(("good", "choice"), [(0.61, "large"), (0.59, "small")])
def test_the_choice_flips_at_0_6(decide, good, choice):
    assert (
        decide(PLANT.replace("0.3", f"{1 - good:.2f}").replace("0.7", str(good))).policy[0][2]
        == choice
    )


def test_a_probability_may_be_a_fraction(decide):
    assert decide(PLANT.replace("0.7", '"2/3"').replace("0.3", '"1/3"')).value == pytest.approx(300)


def test_several_stages_with_costs_on_the_way(decide):
    analysis = decide(TWO_STAGES)
    assert analysis.value == pytest.approx(0.4 * (575 - 200) - 100)
    assert [option for _, _, option in analysis.policy] == ["drill", "pump"]
    assert analysis.no_loss == pytest.approx(0.4 * 0.5)
    assert analysis.foretold == pytest.approx(0.2 * 600 + 0.2 * 200)


def test_information_is_not_valued_when_one_event_has_two_sets_of_odds(decide):
    analysis = decide(PLANT.replace("0.7", "0.6", 1).replace("0.3", "0.4", 1))
    assert analysis.information is None
    assert "'market' has different probabilities" in " ".join(str(analysis).split())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "0.3, payoff = 160",
            "0.2, payoff = 160",
            r"\[small\]: the probabilities of 'market' add up to 0.9",
        ),
        ("payoff = 700", "payof = 700", r"\[large.good\].*did you mean 'payoff'"),
        ("700", '"lots"', "must be a number"),
        ("700", "nan", "must be a number"),
        ("probability = 0.7, ", "", "'good' needs a probability"),
        ("[large]", "[large", "not valid TOML"),
    ],
)
def test_a_faulty_problem_is_named(decide, old, new, message):
    with pytest.raises(dt.InputError, match=message):
        decide(PLANT.replace(old, new))


def test_the_command_shows_its_working_and_draws(run):
    assert (
        "0.7 × 700 + 0.3 × (-500) = 340"
        in run("decide", "plant", "-o", "p.svg", "-o", "p.tex").stdout
    )
    picture = Path("p.svg").read_text()
    assert picture.count("<ellipse") == 2
    assert re.findall(r"line-through[^>]*>([^<]*)", picture) == ["small"]
    Path("mine.toml").write_text(TWO_STAGES)
    run("decide", "mine.toml", "-o", "p.svg")
    assert "<oil>" in svg_texts(Path("p.svg").read_bytes())
