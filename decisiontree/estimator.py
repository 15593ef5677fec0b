"""`TreeClassifier`: these trees inside scikit-learn. It needs the `estimator` extra."""

from collections.abc import Collection
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
from attrs import evolve

from decisiontree.c45.method import tuned
from decisiontree.classifying import class_shares
from decisiontree.common.errors import missing_extra, not_found, require
from decisiontree.common.text import UNKNOWN_MARKS, is_unknown, text_of
from decisiontree.data.arrays import Array, best_of_rows
from decisiontree.data.coding import is_float32, with_types
from decisiontree.data.matching import encoded, required_names
from decisiontree.data.training_set import TrainingSet
from decisiontree.family.alpha import cart, impurity_of
from decisiontree.family.members import METHODS
from decisiontree.files.kinds import A_FEW
from decisiontree.files.numbers import is_code, is_number
from decisiontree.id3.grow import Method
from decisiontree.id3.noise import MaxDepth
from decisiontree.id3.values import Attribute
from decisiontree.learning import learn
from decisiontree.study.importance import importances

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import validation
    from sklearn.utils.multiclass import check_classification_targets
except ImportError as error:
    raise ImportError(missing_extra("TreeClassifier", "estimator")) from error


class TreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier that takes text, categorical, boolean and missing cells as they are.

    `method` is a name or a `Method`. `min_cases`, `confidence` and `raising` are J48's -M, -C
    and the opposite of -S; None leaves the method's own. `alpha` asks for cost-complexity pruning.
    After `fit`, `tree_` is the tree.

    Whole-number sample weights count as cases. Fractions that average less than 1, such as
    AdaBoost's, are first scaled up to an average of 1.
    """

    def __init__(
        self,
        method: str | Method = "c45",
        min_cases: float | None = None,
        confidence: float | None = None,
        raising: bool | None = None,
        prune: bool = True,
        max_depth: int | None = None,
        alpha: float | Literal["cv"] | None = None,
    ) -> None:
        self.method = method
        self.min_cases = min_cases
        self.confidence = confidence
        self.raising = raising
        self.prune = prune
        self.max_depth = max_depth
        self.alpha = alpha

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        require(y is not None, "TreeClassifier requires y to be passed, but the target y is None")
        columns = self._columns(X, reset=True)
        y = validation.column_or_1d(y, warn=True)
        require(not any(map(is_unknown, set(y.tolist()))), "y contains NaN or a missing class")
        validation.assert_all_finite(y, input_name="y")
        validation.check_consistent_length(X, y)
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        weights = np.ones(len(y)) if sample_weight is None else _as_cases(sample_weight)

        attributes = tuple(_attribute(name, column) for name, column in columns.items())
        cells = [encoded(columns[attribute.name], attribute) for attribute in attributes]
        require(not np.isinf(cells).any(), "X contains infinity")
        target = Attribute("class" if "class" not in columns else "(class)", self.classes_.tolist())
        objects = TrainingSet(
            attributes, with_types(target, list(self.classes_)), cells, classes, weights
        )
        self.tree_ = learn(objects if weights.all() else objects.take(weights > 0), self._method())
        return self

    @property
    def feature_importances_(self) -> Array:
        """`importances` for each column, by the impurity that goes with the method's criterion."""
        validation.check_is_fitted(self)
        shares = importances(self.tree_, impurity_of(self._method()))
        return np.array([shares.get(name, 0.0) for name in self._names()])

    def predict_proba(self, X: Any) -> Array:
        validation.check_is_fitted(self)
        shares = class_shares(self.tree_, self._columns(X, reset=False))
        return np.asarray(shares[:, :-1] + shares[:, -1:] / len(self.classes_))  # a null leaf

    def predict(self, X: Any) -> Array:
        best = best_of_rows(self.predict_proba(X))
        return np.asarray(self.classes_[best])

    def _method(self) -> Method:
        if not isinstance(self.method, Method) and self.method not in METHODS:
            raise not_found("method", self.method, METHODS)
        method = self.method if isinstance(self.method, Method) else METHODS[self.method]
        if self.max_depth is not None:
            require(isinstance(self.max_depth, Integral), "max_depth is a whole number, or None")
            method = evolve(method, stops=(*method.stops, MaxDepth(self.max_depth)))
        method = tuned(method, self.min_cases, self.confidence, self.raising, self.prune)
        return cart(self.alpha, method) if self.prune and self.alpha is not None else method

    def _columns(self, X: Any, reset: bool) -> dict[str, Any]:
        """A frame keeps its own columns, because one array would blur their types."""
        if hasattr(X, "iloc") and X.ndim == 2:
            if not reset and hasattr(self, "feature_names_in_"):
                keys = required_names(self.feature_names_in_.tolist(), list(X.columns))
                return {name: X[key] for name, key in keys.items()}
            validation.validate_data(self, X, reset=reset, skip_check_array=True)
            require(X.size, "the frame is empty")
            columns = [column for _, column in X.items()]
        else:
            X = np.array(X, dtype=object) if isinstance(X, list) else X
            options = {"dtype": None, "ensure_all_finite": False}
            columns = list(validation.validate_data(self, X, reset=reset, **options).T)
        return dict(zip(self._names(), columns))

    def _names(self) -> list[str]:
        return list(
            getattr(self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)])
        )


def _as_cases(sample_weight: Any) -> Array:
    weights = np.asarray(sample_weight, float)
    require(weights.any(), "every sample weight is zero")
    are_shares = (weights % 1).any() and (mean := weights[weights != 0].mean()) < 1
    return np.asarray(weights / mean) if are_shares and mean > 0 else weights


def _attribute(name: str, column: Any) -> Attribute:
    """Numeric if it holds numbers; otherwise its values, in order of first appearance."""
    require(column.dtype.kind not in "Mm", f"{name!r} holds times; turn them into numbers first")
    if column.dtype.name == "category":
        return Attribute(name, column.cat.categories.tolist())
    if column.dtype.kind in "fiu":
        return Attribute(name, float32=is_float32(column))
    cells = column.tolist()
    known = [
        cell for cell in dict.fromkeys(cells) if not is_unknown(cell) and cell not in UNKNOWN_MARKS
    ]
    numbers = [isinstance(cell, Real | Decimal) and not isinstance(cell, bool) for cell in known]
    if any(numbers) and not all(numbers):
        odd = known[numbers.index(False)]
        raise TypeError(f"every argument must be a string or a number, alike in {name!r}: {odd!r}")
    words = dict.fromkeys(map(text_of, known))
    return Attribute(name, None if all(numbers) or _are_measurements(words) else words)


def _are_measurements(words: Collection[str]) -> bool:
    """pandas leaves numbers as text if one cell is "?". Any other odd one is then refused."""
    odd = sum(not is_number(word.strip()) for word in words)
    return len(words) > A_FEW and odd <= 1 and not any(map(is_code, words))
