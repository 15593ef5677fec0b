"""Every member that returns one tree, by the name that --method takes."""

from attrs import evolve

from decisiontree.c45.method import C45
from decisiontree.family.assistant import ASSISTANT
from decisiontree.family.cart import CART
from decisiontree.family.cls import CLS
from decisiontree.family.sliq import SLIQ
from decisiontree.family.smallest import SMALLEST
from decisiontree.family.sprint import SPRINT
from decisiontree.id3.grow import ID3

# Paterson and Niblett (1983) gave ID3 integer attributes. Ours has thresholds already.
ACLS = evolve(ID3, name="ACLS")

METHODS = {
    "id3": ID3,
    "c45": C45,
    "cart": CART,
    "acls": ACLS,
    "assistant": ASSISTANT,
    "cls": CLS,
    "sliq": SLIQ,
    "sprint": SPRINT,
    "smallest": SMALLEST,
}
