"""ID3, C4.5 and their relatives, written to be read beside Quinlan's paper.

In the docstrings' examples, `weather` is `datasets.load("weather")`, the paper's Table 1, and
`figure_2` is `grow(weather)`.
"""

from decisiontree import datasets
from decisiontree.c45.admissible import MinimumCases
from decisiontree.c45.bounds import binomial_bound, c45_bound, wilson_bound
from decisiontree.c45.method import C45
from decisiontree.c45.options import tuned
from decisiontree.c45.pruning import Pessimistic, Pruner, prune
from decisiontree.c45.ruleset import Rule, RuleSet
from decisiontree.c45.validation import PrePruning, best_on, reduced_error_prune, smaller_trees
from decisiontree.core.attributes import Attribute
from decisiontree.core.counts import Counts
from decisiontree.core.errors import InputError
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import ByValue, Condition, Subset, Threshold
from decisiontree.core.tree import Decision, Leaf, Tree, depth, leaves, same_tree, size
from decisiontree.files.reading import from_frame, from_records, read
from decisiontree.files.saving import load, save
from decisiontree.id3.adequacy import adequate, clashes
from decisiontree.id3.classify import classify_with_tokens
from decisiontree.id3.counting import counts
from decisiontree.id3.criteria import (
    AverageGain,
    by_chi_square,
    by_gain,
    by_gain_ratio,
    gain_ratio,
    split_info,
)
from decisiontree.id3.filling import fill_by_tree, fill_by_trees, fill_in, unknown_as_value
from decisiontree.id3.grow import grow
from decisiontree.id3.information import entropy, expected_information, gain
from decisiontree.id3.leaves import majority_leaf, majority_or_null_leaf, proportion_leaf
from decisiontree.id3.method import GAIN_RATIO, ID3, Method
from decisiontree.id3.noise import ChiSquareStop, GainThreshold, chi_square, confidence
from decisiontree.id3.partition import recount
from decisiontree.id3.spoiling import blank, corrupt
from decisiontree.id3.stopping import MaxDepth, MinObjects
from decisiontree.id3.subsets import Subsets
from decisiontree.id3.theory import (
    conditional_entropy,
    joint_entropy,
    kl_divergence,
    mutual_information,
)
from decisiontree.id3.unknowns import (
    bayesian,
    discard,
    in_proportion,
    likeliest,
    most_common,
    spread_unknowns,
)
from decisiontree.id3.windowing import windowing
from decisiontree.learning import classify, learn, predict, rules
from decisiontree.scaling.gini import gini, gini_gain
from decisiontree.show.picture import to_graphviz
from decisiontree.show.plots import plot
from decisiontree.show.rendering import draw
from decisiontree.show.text import to_text
from decisiontree.show.writing import to_latex, to_markdown, write_working
from decisiontree.study.evaluation import cross_validate, evaluate, holdout, split
from decisiontree.study.experiments import experiment
from decisiontree.working.by_hand import compare, split_at, sprout
from decisiontree.working.explain import explain
from decisiontree.working.others import explain_classifying, explain_rules, explain_windowing
from decisiontree.working.pruning import explain_pruning

__all__ = [
    "C45",
    "GAIN_RATIO",
    "ID3",
    "Attribute",
    "AverageGain",
    "ByValue",
    "ChiSquareStop",
    "Condition",
    "Counts",
    "Decision",
    "GainThreshold",
    "InputError",
    "Leaf",
    "MaxDepth",
    "Method",
    "MinObjects",
    "MinimumCases",
    "Pessimistic",
    "PrePruning",
    "Pruner",
    "Rule",
    "RuleSet",
    "Subset",
    "Subsets",
    "Threshold",
    "TrainingSet",
    "Tree",
    "adequate",
    "bayesian",
    "best_on",
    "binomial_bound",
    "blank",
    "by_chi_square",
    "by_gain",
    "by_gain_ratio",
    "c45_bound",
    "chi_square",
    "clashes",
    "classify",
    "classify_with_tokens",
    "compare",
    "conditional_entropy",
    "confidence",
    "corrupt",
    "counts",
    "cross_validate",
    "datasets",
    "depth",
    "discard",
    "draw",
    "entropy",
    "evaluate",
    "expected_information",
    "experiment",
    "explain",
    "explain_classifying",
    "explain_pruning",
    "explain_rules",
    "explain_windowing",
    "fill_by_tree",
    "fill_by_trees",
    "fill_in",
    "from_frame",
    "from_records",
    "gain",
    "gain_ratio",
    "gini",
    "gini_gain",
    "grow",
    "holdout",
    "in_proportion",
    "joint_entropy",
    "kl_divergence",
    "learn",
    "leaves",
    "likeliest",
    "load",
    "majority_leaf",
    "majority_or_null_leaf",
    "most_common",
    "mutual_information",
    "plot",
    "predict",
    "proportion_leaf",
    "prune",
    "read",
    "recount",
    "reduced_error_prune",
    "rules",
    "same_tree",
    "save",
    "size",
    "smaller_trees",
    "split",
    "split_at",
    "split_info",
    "spread_unknowns",
    "sprout",
    "to_graphviz",
    "to_latex",
    "to_markdown",
    "to_text",
    "tuned",
    "unknown_as_value",
    "wilson_bound",
    "windowing",
    "write_working",
]
