"""The format of the teacher's key: everyone's tables, as JSON."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from attrs import frozen

from decisiontree.common.errors import require
from decisiontree.data.training_set import TrainingSet
from decisiontree.files.disk import blaming, read_text
from decisiontree.files.saving import checked_json, strict_converter
from decisiontree.homework.exercises import Exercise
from decisiontree.id3.values import Attribute

FORMAT = 1
KEY = Path("teacher/key.json")


@frozen
class SavedTable:
    name: str
    columns: tuple[Attribute, ...]  # the class is last
    rows: tuple[tuple[float | None, ...], ...]  # encoded; the weight is last


@frozen
class SavedExercise:
    student: str
    story: str
    topics: tuple[str, ...]
    table: SavedTable
    measured: SavedTable | None = None


@frozen
class Key:
    """The tables themselves, so that marking does not depend on drawing them again."""

    format: int
    exercises: tuple[SavedExercise, ...]


def _saved(table: TrainingSet) -> SavedTable:
    grid = np.vstack([table.cells, table.classes, table.weights]).T.tolist()
    rows = tuple(tuple(None if np.isnan(cell) else cell for cell in row) for row in grid)
    return SavedTable(table.name, (*table.attributes, table.target), rows)


def _table(saved: SavedTable) -> TrainingSet:
    require(
        saved.rows and {len(row) for row in saved.rows} == {len(saved.columns) + 1},
        "a table is damaged",
    )
    grid = np.array(saved.rows, dtype=float).T
    for attribute, codes in zip(saved.columns, grid):
        known = codes if attribute is saved.columns[-1] else codes[~np.isnan(codes)]
        require(
            attribute.numeric or set(known) <= set(range(len(attribute.domain))),
            "a table is damaged",
        )
    return TrainingSet(
        saved.columns[:-1], saved.columns[-1], grid[:-2], grid[-2], grid[-1], saved.name
    )


def read_key(folder: Path) -> list[Exercise]:
    with blaming(folder / KEY):
        key = checked_json(read_text(folder / KEY), Key, FORMAT)
        return [
            Exercise(
                e.student,
                e.story,
                _table(e.table),
                _table(e.measured) if e.measured else None,
                e.topics,
            )
            for e in key.exercises
        ]


def key_text(exercises: Iterable[Exercise]) -> str:
    saved = (
        SavedExercise(
            e.student,
            e.story,
            e.topics,
            _saved(e.table),
            _saved(e.measured) if e.measured else None,
        )
        for e in exercises
    )
    return json.dumps(strict_converter().unstructure(Key(FORMAT, tuple(saved)))) + "\n"
