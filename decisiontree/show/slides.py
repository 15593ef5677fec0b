"""An explanation as a sequence of slides, for the walkthrough and for numbered frames."""

from collections.abc import Iterator

from attrs import frozen

from decisiontree.common.errors import several
from decisiontree.data.trees import subtree, walk
from decisiontree.id3.values import Path, size
from decisiontree.show import growing, pruning
from decisiontree.show.document import Block, Paragraph, Picture
from decisiontree.show.growing import place_name
from decisiontree.show.picture import Marks
from decisiontree.show.words import class_counts
from decisiontree.working.choices import Scored, Split
from decisiontree.working.explain import Explanation
from decisiontree.working.growing import NodeWorking
from decisiontree.working.pruning import PruningWorking, Weighing, survivors


@frozen
class Slide:
    kind: str  # objects, cuts, candidate, choice, leaf, or pruning
    title: str
    picture: Picture
    blocks: tuple[Block, ...]
    node: NodeWorking | None = None
    bars: tuple[Scored, ...] = ()  # the candidates scored so far


def slides(whole: Explanation) -> Iterator[Slide]:
    for place, node in enumerate(whole.nodes):
        yield from node_slides(
            node, whole, growth(whole, place, place), growth(whole, place + 1, place)
        )
    grown = Picture(subtree(whole.grown, whole.top), whole.levels)
    count = Paragraph(f"The tree has {several(size(whole.grown), 'node')}.")
    blocks = *map(growing.collapsing, whole.collapses), count, *growing.omissions(whole)
    yield Slide("grown", "The grown tree", grown, blocks)
    if whole.pruning:
        yield from pruning_slides(whole.pruning)


def growth(whole: Explanation, decided: int, focus: int) -> Picture:
    """The tree when so many of its nodes have been decided."""
    paths = [node.path[len(whole.top) :] for node in whole.nodes]
    done = set(paths[:decided])
    waiting = frozenset(path for path in paths[decided:] if not path or path[:-1] in done)
    marks = Marks(
        unborn=frozenset(paths[decided:]) - waiting, undecided=waiting, focus=paths[focus]
    )
    return Picture(subtree(whole.unfinished, whole.top), whole.levels, marks)


def node_slides(
    node: NodeWorking, whole: Explanation, before: Picture, after: Picture
) -> Iterator[Slide]:
    where, verdict = f"at {place_name(node.path)}", tuple(growing.verdict(node, whole))
    here = Paragraph(f"Here: {class_counts(node.counts)}.")
    if not node.choice.candidates:
        yield Slide("leaf", f"A leaf {where}", after, (here, *verdict), node)
        return
    yield Slide(
        "objects", f"The objects {where}", before, (here, *growing.impurity_line(node, whole)), node
    )
    for count, figures in enumerate(node.worked, 1):
        title = f"Try {figures.table.attribute} {where}"
        if cuts := tuple(growing.cuts(figures, whole.decimals)):
            yield Slide("cuts", title, before, cuts, node)
        blocks = tuple(growing.arithmetic(figures, whole, brief=True))
        yield Slide(
            "candidate",
            title,
            before,
            blocks,
            node,
            tuple(f.candidate for f in node.worked[:count]),
        )
    result = growing.test_name(node.choice.test) if isinstance(node.choice, Split) else "a leaf"
    yield Slide("choice", f"Choose {result} {where}", after, verdict, node, node.choice.candidates)


def pruning_slides(working: PruningWorking) -> Iterator[Slide]:
    top, levels = working.top, working.levels
    whole = Picture(subtree(working.before, top), levels)
    yield Slide("pruning", "Pruning", whole, tuple(pruning.principle(working)))
    if formulas := tuple(pruning.bound_formulas(working)):
        yield Slide("pruning", "The pessimistic error rate U", whole, formulas)
    for step in working.steps:
        marks = Marks(
            faded=doomed(step.weighing, top, levels), focus=step.weighing.path[len(top) :]
        )
        picture = Picture(subtree(step.tree, top), levels, marks)
        title = f"Pruning at {place_name(step.weighing.path)}"
        yield Slide("pruning", title, picture, tuple(pruning.weighing(step, working.decimals)))
    if working.cut:
        yield Slide(
            "pruning", "What was cut", pruning.before_picture(working), (pruning.outcome(working),)
        )
    yield Slide(
        "pruning", "The pruned tree", pruning.after_picture(working), (pruning.outcome(working),)
    )


def doomed(step: Weighing, top: Path, levels: int) -> frozenset[Path]:
    """The nodes that this one decision cuts."""
    paths = {step.path + path for path, _ in walk(step.subtree, levels)}
    kept = set(survivors({path: path for path in paths}, step).values())
    return frozenset(path[len(top) :] for path in paths - kept)
