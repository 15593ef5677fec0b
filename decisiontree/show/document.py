"""A document: a few kinds of block, which each renderer knows how to set.

Every string is plain text, and each renderer escapes it. The one exception is `Formula.math`,
which never holds a user's words.
"""

from typing import TypeAlias

from attrs import field, frozen

from decisiontree.id3.values import Tree
from decisiontree.show.picture import Marks


@frozen
class Heading:
    text: str
    level: int = 2


@frozen
class Paragraph:
    text: str


@frozen
class Aside(Paragraph):
    """A remark on the formula above it."""


@frozen
class Formula:
    """A name, and arithmetic in the notation of `decisiontree.show.formulas`."""

    name: str
    math: str


@frozen
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@frozen
class Picture:
    tree: Tree
    max_depth: int | None = None
    marks: Marks = field(factory=Marks)


Block: TypeAlias = Heading | Paragraph | Formula | Table | Picture
Document: TypeAlias = tuple[Block, ...]
