"""Redraw every figure: python lectures/figures/draw.py

Each SVG ends with a digest of what it was drawn from, so a test can tell that it is stale
without depending on the version of Graphviz or Matplotlib.
"""

import hashlib
from pathlib import Path

from attrs import evolve

import decisiontree as dt
from decisiontree.show.decisions import analysis_graph
from decisiontree.show.labels import table
from decisiontree.show.others import token_picture
from decisiontree.show.picture import empty_graph
from decisiontree.show.pruning import before_picture
from decisiontree.show.rendering import render
from decisiontree.show.svg import FONT
from decisiontree.study.experiments import Results

HERE = Path(__file__).parent
WEATHER = dt.datasets.load("weather")


def marked(picture):
    return dt.to_graphviz(picture.tree, picture.max_depth, marks=picture.marks)


def tangled():
    def on(name, *branches):
        return dt.Decision(dt.ByValue(WEATHER.attribute(name)), branches)

    yes, no = dt.Leaf("P"), dt.Leaf("N")
    windy = on("windy", no, yes)
    cool = on("outlook", yes, yes, windy)
    mild = on("outlook", on("windy", yes, no), yes, on("humidity", windy, yes))
    hot = on("windy", no, on("humidity", on("outlook", no, yes, dt.Leaf(None)), yes))
    return dt.to_graphviz(dt.recount(on("temperature", cool, mild, hot), WEATHER))


def impurity(*curves):
    rows = [(p / 20, dt.entropy([p, 20 - p]), 2 * dt.gini([p, 20 - p])) for p in range(21)]
    columns = "share of P", "entropy", "2 × Gini"
    return Results("How mixed two classes are", columns, tuple(rows), "impurity", curves)


def pruning():
    flipped = WEATHER.with_value(2, "class", "N")
    return marked(before_picture(dt.explain_pruning(dt.grow(flipped), flipped)))


def wine():
    from sklearn.datasets import load_wine

    source = load_wine(as_frame=True)
    frame = source.data.assign(vine=source.target.map({0: "A", 1: "B", 2: "C"}))
    return dt.to_graphviz(dt.learn(dt.from_frame(frame, target="vine")))


def witness():
    rows = ({"A": value, "class": label} for value, label in ("aP", "aN", "bP"))
    return dt.to_graphviz(dt.grow(dt.from_records(rows)))


def family():
    graph = empty_graph(FONT)
    for parent, name, year, idea in (
        (None, "CLS", 1963, ""),
        ("CLS", "ID3", 1979, "information gain"),
        ("ID3", "ACLS", 1981, "integers"),
        ("ACLS", "Expert-Ease", 1983, " "),
        ("ACLS", "EX-TRAN", 1984, " "),
        ("ACLS", "RuleMaster", 1984, " "),
        ("ID3", "ASSISTANT", 1984, "binary tests"),
    ):
        graph.node(name, table(f"<tr><td><b>{name}</b></td></tr><tr><td>{year}</td></tr>"))
        if parent:
            graph.edge(parent, name, table(f"<tr><td>{idea}</td></tr>", "white"))
    return graph


def experiment(name):
    return lambda: dt.experiment(name, dt.datasets.load("tic-tac-toe"))


FIGURES = {
    "figure-2": lambda: dt.to_graphviz(dt.grow(WEATHER)),
    "tangled": tangled,
    "entropy": lambda: impurity((0, 1)),
    "gini": lambda: impurity((0, 1), (0, 2)),
    "token": lambda: marked(
        token_picture(
            dt.explain_classifying(dt.grow(WEATHER), {"humidity": "high", "windy": False})
        )
    ),
    "subsets": lambda: dt.to_graphviz(dt.grow(WEATHER, evolve(dt.ID3, nominal=dt.Subsets()))),
    "pruning": pruning,
    "wine": wine,
    "witness": witness,
    "family": family,
    "selection": lambda: dt.to_graphviz(dt.learn(dt.datasets.load("monks-1"))),
    "plant": lambda: analysis_graph(dt.decide(dt.read_problem(dt.datasets.PLANT))),
} | {name: experiment(name) for name in ("holdout", "noise", "ignorance", "overfitting")}


def stamp(figure):
    source = (
        f"{figure} {figure.measure} {figure.curves}"
        if isinstance(figure, Results)
        else figure.source
    )
    return f"<!-- drawn from {hashlib.sha256(source.encode()).hexdigest()[:16]} -->\n"


if __name__ == "__main__":
    for name, make in FIGURES.items():
        figure, path = make(), HERE / f"{name}.svg"
        if isinstance(figure, Results):
            dt.plot(figure, path)
        else:
            path.write_bytes(render(figure, "svg"))
        path.write_bytes(path.read_bytes() + stamp(figure).encode())
