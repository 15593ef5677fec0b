"""One student's homework."""

from collections.abc import Callable, Collection, Iterator

from attrs import frozen

from decisiontree.data.training_set import TrainingSet
from decisiontree.homework import topics
from decisiontree.homework.question import Question

TOPICS = ("gain", "tree", "ratio", "threshold", "unknown", "pruning")  # the usual ones
EVERY_TOPIC = (*TOPICS, "gini")


@frozen
class Exercise:
    student: str
    story: str
    table: TrainingSet
    measured: TrainingSet | None  # one numeric attribute, for the threshold
    questions: tuple[Question, ...]
    code: str = ""  # it is on the student's form, and says which sheet the form belongs to
    ids: tuple[str, ...] = ()  # the student's numbers and e-mail address, from the class list

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)


def asked(
    table: TrainingSet,
    measured: TrainingSet | None,
    wanted: Collection[str],
    on_branch: Callable[[TrainingSet], Iterator[Question]] = topics.on_branch,
) -> Iterator[Question]:
    """The questions on those of the wanted topics that the tables allow, in order."""
    parts = (
        ("gain", topics.on_gain(table)),
        ("tree", on_branch(table)),
        ("tree", topics.on_tree(table)),
        ("ratio", topics.on_ratio(table)),
        ("threshold", topics.on_threshold(measured) if measured else ()),
        ("unknown", topics.on_unknown(table)),
        ("pruning", topics.on_pruning(table)),
        ("gini", topics.on_gini(table)),
    )
    return (question for topic, questions in parts if topic in wanted for question in questions)
