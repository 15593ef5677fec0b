"""The check that every public function makes of its arguments, so that a mistake gets advice."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar, get_args

from decisiontree.common.errors import InputError, listed, require
from decisiontree.data.training_set import TrainingSet
from decisiontree.id3.grow import Method
from decisiontree.id3.values import Decision, Leaf, Tree

P = ParamSpec("P")
T = TypeVar("T")

FOR_THE_METHOD = {  # options that other libraries take, and how we say the same
    "max_depth": "evolve(C45, stops=[MaxDepth(2)])",
    "min_samples_split": "evolve(C45, stops=[MinObjects(10)])",
    "min_samples_leaf": "tuned(C45, min_cases=5)",
    "min_cases": "tuned(C45, min_cases=5)",
    "confidence": "tuned(C45, confidence=0.1)",
    "raising": "tuned(C45, raising=False)",
    "prune": "tuned(C45, prune=False)",
    "criterion": "evolve(ID3, criterion=gini_gain)",
}


def door(function: Callable[P, T]) -> Callable[P, T]:
    """The same function, with each training set, method and model checked as it comes in.

    The function's own type annotations say which argument is which.
    """
    form = signature(function)
    checks = {
        name: check for name, part in form.parameters.items() if (check := _check(part.annotation))
    }

    @wraps(function)
    def checked(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            call = form.bind(*arguments, **options)
        except TypeError as error:
            raise wrong_call(function, options, str(error)) from None
        for name, value in call.arguments.items():
            if name in checks:
                call.arguments[name] = checks[name](value)
        return function(*call.args, **call.kwargs)

    return checked


def _check(annotation: Any) -> Callable[[Any], Any] | None:
    if annotation == Tree:
        return as_tree
    if get_args(annotation)[:2] == get_args(Tree):  # a tree, or else some other kind of model
        return as_model
    if annotation is TrainingSet:
        return as_training_set
    return as_method if annotation is Method else None


def wrong_call(function: Callable[..., Any], options: Iterable[str], problem: str) -> InputError:
    """The error for arguments that a function does not take."""
    takes = [p.name for p in signature(function).parameters.values() if p.kind != p.VAR_KEYWORD]
    for option in options:
        if option in FOR_THE_METHOD and option not in takes and {"method", "learner"} & {*takes}:
            return InputError(
                f"{option} belongs to the method. Give {function.__name__} a method such as "
                f"{FOR_THE_METHOD[option]}, where evolve comes from attrs"
            )
    return InputError(f"{function.__name__} takes {listed(takes, most=12)}, but {problem}")


def as_training_set(given: Any) -> TrainingSet:
    if isinstance(given, TrainingSet):
        return given
    if hasattr(given, "iloc"):
        advice = "from_frame(frame, target='the class column')"
    elif isinstance(given, str):
        advice = f"read({given!r}) for a file, or datasets.load for a built-in table"
    else:
        advice = "read, from_frame or from_records; for X and y, use TreeClassifier().fit(X, y)"
    raise InputError(f"expected a training set, not {kind_of(given)}. Make one with {advice}")


def as_method(given: Any) -> Method:
    require(
        isinstance(given, Method),
        f"expected a method such as decisiontree.ID3 or decisiontree.C45, not {kind_of(given)}",
    )
    return given  # type: ignore[no-any-return]


def as_model(given: Any) -> Any:
    """A tree, a rule set or several trees. A fitted `TreeClassifier` stands for its tree."""
    if hasattr(given, "fit") and hasattr(given, "raising"):
        require(hasattr(given, "tree_"), "this TreeClassifier has no tree yet; call its fit first")
        return given.tree_
    is_ours = hasattr(given, "predict") and not hasattr(given, "fit")
    if isinstance(given, Leaf | Decision) or is_ours:
        return given
    raise InputError(
        f"expected a tree, not {kind_of(given)}. Make one with learn or load, or give a fitted "
        "TreeClassifier"
    )


def as_tree(given: Any) -> Tree:
    if not isinstance(model := as_model(given), Leaf | Decision):
        raise InputError(f"expected a tree, not {kind_of(model)}; other models have `print`")
    return model


def kind_of(given: object) -> str:
    return "None" if given is None else f"a value of type {type(given).__name__}"
