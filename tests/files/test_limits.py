"""Deep trees work everywhere. Past a limit, the refusal is clear and takes little memory."""

import copy
import pickle
import subprocess
import sys
import zipfile

import pytest
from attrs import evolve
from openpyxl import Workbook

import decisiontree as dt
from decisiontree.common.errors import MAX_DEPTH
from decisiontree.files.saving import from_json, to_json

STEPS = dt.from_records({"x": n // 2, "c": "ab"[n // 2 % 2]} for n in range(2 * MAX_DEPTH + 2))


def test_the_deepest_tree_works_through_every_function(tmp_path):
    tree = dt.grow(STEPS)
    assert dt.depth(tree) == MAX_DEPTH >= 200
    copies = [pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree), from_json(to_json(tree))]
    assert {tree, *copies, dt.recount(tree, STEPS), dt.learn(STEPS, dt.ID3)} == {tree}
    assert "501 nodes" in repr(tree)
    assert len(str(tree).splitlines()) == 500
    assert dt.predict(tree, STEPS) == STEPS.labels
    assert sum(dt.classify_with_tokens(tree, {}).values()) == pytest.approx(1)
    assert dt.reduced_error_prune(tree, STEPS) == tree == next(dt.smaller_trees(tree))
    assert dt.size(dt.prune(tree, STEPS)) <= 501
    assert len(dt.rules(STEPS, dt.ID3)) <= 251
    assert len(dt.explain(STEPS, depth=MAX_DEPTH).nodes) == 501
    assert "The answer is" in dt.to_latex(dt.explain_classifying(tree, {"x": 250}))
    assert dt.compare(tree, STEPS).her_errors == 0
    dt.draw(tree, tmp_path / "deep.svg")


def test_a_deeper_tree_does_not_load():
    tree = dt.grow(STEPS)
    deeper = evolve(tree, branches=(tree.branches[0], tree))
    with pytest.raises(dt.InputError, match="limit of 250 levels"):
        from_json(to_json(deeper))


def refusal(*arguments):
    """What the command line says, when it may take 1.5 GB and no more."""
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-m", "decisiontree", *arguments],
        capture_output=True,
        text=True,
        env={"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2),
    )
    assert done.returncode == 2, done.stderr
    return done.stderr


def test_a_workbook_that_unpacks_to_gigabytes(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w", force_zip64=True) as part,
    ):
        for _ in range(200):
            part.write(b" " * 10_000_000)
    assert "unpacks to more than the limit of 200 MB" in refusal("grow", tmp_path / "t.xlsx")


def test_a_workbook_with_a_cell_in_the_far_corner(tmp_path):
    workbook = Workbook()
    for _ in range(2000):
        workbook.active.append(["x", "y"])
    workbook.active["XFD1048576"] = "z"
    workbook.save(tmp_path / "t.xlsx")
    assert "more cells than the limit" in refusal("grow", tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", lambda: "a,b,c,d\n" * 7_000_000, "more cells than the limit"),
        ("t.csv", lambda: "a," * 30_000 + "\n1,2\n", "more columns than the limit"),
        ("t.csv", lambda: "a,c\n" + "".join(f"x,k{n}\n" for n in range(2000)), "limit of 1,000"),
        (
            "t.arff",
            lambda: "@attribute a real\n" * 9000 + "@data\n" + "{}\n" * 99_000,
            "more cells",
        ),
    ],
    ids=["cells", "columns", "classes", "sparse"],
)
def test_too_big_a_table(tmp_path, name, content, message):
    (tmp_path / name).write_text(content())
    assert message in refusal("grow", tmp_path / name)


def test_a_picture_of_50_000_nodes(tmp_path):
    (tmp_path / "t.csv").write_text("a,c\n" + "".join(f"v{n},k{n % 2}\n" for n in range(50_000)))
    message = refusal("grow", tmp_path / "t.csv", "-o", tmp_path / "t.png")
    assert "50,001 nodes is over the limit of 3,000" in message
    assert "--draw-depth" in message
