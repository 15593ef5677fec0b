from . import datasets
from .c45.admissible import MinimumCases
from .c45.bounds import binomial_bound, c45_bound, wilson_bound
from .c45.charges import Pessimistic
from .c45.method import C45
from .c45.options import tuned
from .c45.pruning import Pruner, prune
from .c45.ruleset import Rule, RuleSet
from .c45.validation import PrePruning, best_on, reduced_error_prune, smaller_trees
from .core.attributes import Attribute
from .core.counts import Counts
from .core.discretising import discretise
from .core.errors import InputError
from .core.objects import TrainingSet
from .core.sampling import split
from .core.tests import ByValue, Condition, Subset, Threshold
from .core.tree import Decision, Leaf, Tree, depth, leaves, same_tree, size
from .family.assistant import ASSISTANT, good_examples
from .family.boosting import boost
from .family.cls import CLS, cls
from .family.consultation import next_question
from .family.costs import Costs, CostSensitive
from .family.decisions import Branch, Chance, Choice, Payoff, decide
from .family.hierarchy import grow_hierarchy
from .family.members import ACLS
from .family.per_class import grow_per_class
from .family.smallest import SMALLEST
from .family.structured import grow_structured
from .family.winnowing import winnow
from .files.problems import read_problem
from .files.reading import from_frame, from_records, read
from .files.saving import load, save
from .homework.checking import check
from .id3.adequacy import adequate, clashes
from .id3.classify import classify_with_tokens
from .id3.counting import counts
from .id3.criteria import (
    AverageGain,
    by_chi_square,
    by_gain,
    by_gain_ratio,
    gain_ratio,
    split_info,
)
from .id3.filling import fill_by_tree, fill_by_trees, fill_in, unknown_as_value
from .id3.grow import grow
from .id3.information import entropy, expected_information, gain
from .id3.leaves import majority_leaf, majority_or_null_leaf, proportion_leaf
from .id3.method import GAIN_RATIO, ID3, Method
from .id3.noise import ChiSquareStop, GainThreshold, chi_square, confidence
from .id3.recounting import recount
from .id3.spoiling import blank, corrupt
from .id3.stopping import MaxDepth, MinObjects
from .id3.subsets import Subsets
from .id3.theory import (
    conditional_entropy,
    joint_entropy,
    kl_divergence,
    mutual_information,
)
from .id3.unknowns import (
    bayesian,
    discard,
    in_proportion,
    likeliest,
    most_common,
    spread_unknowns,
)
from .id3.windowing import windowing
from .learning import classify, learn, predict, rules
from .scaling.gini import gini, gini_gain
from .scaling.levels import grow_by_levels
from .scaling.sliq import SLIQ
from .scaling.sprint import SPRINT, grow_by_lists
from .show.picture import to_graphviz
from .show.plots import plot
from .show.rendering import draw
from .show.source import to_python
from .show.text import to_text
from .show.writing import to_latex, to_markdown, write_working
from .study.evaluation import cross_validate, evaluate, holdout
from .study.experiments import experiment
from .study.selection import select
from .working.by_hand import compare, split_at, sprout
from .working.explain import explain
from .working.others import explain_classifying, explain_rules, explain_windowing
from .working.pruning import explain_pruning

__all__ = [
    "ACLS",
    "ASSISTANT",
    "C45",
    "CLS",
    "GAIN_RATIO",
    "ID3",
    "SLIQ",
    "SMALLEST",
    "SPRINT",
    "Attribute",
    "AverageGain",
    "Branch",
    "ByValue",
    "Chance",
    "ChiSquareStop",
    "Choice",
    "Condition",
    "CostSensitive",
    "Costs",
    "Counts",
    "Decision",
    "GainThreshold",
    "InputError",
    "Leaf",
    "MaxDepth",
    "Method",
    "MinObjects",
    "MinimumCases",
    "Payoff",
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
    "boost",
    "by_chi_square",
    "by_gain",
    "by_gain_ratio",
    "c45_bound",
    "check",
    "chi_square",
    "clashes",
    "classify",
    "classify_with_tokens",
    "cls",
    "compare",
    "conditional_entropy",
    "confidence",
    "corrupt",
    "counts",
    "cross_validate",
    "datasets",
    "decide",
    "depth",
    "discard",
    "discretise",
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
    "good_examples",
    "grow",
    "grow_by_levels",
    "grow_by_lists",
    "grow_hierarchy",
    "grow_per_class",
    "grow_structured",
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
    "next_question",
    "plot",
    "predict",
    "proportion_leaf",
    "prune",
    "read",
    "read_problem",
    "recount",
    "reduced_error_prune",
    "rules",
    "same_tree",
    "save",
    "select",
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
    "to_python",
    "to_text",
    "tuned",
    "unknown_as_value",
    "wilson_bound",
    "windowing",
    "winnow",
    "write_working",
]
