"""A Graphviz graph that remembers its parts, so that we can measure them and place them."""

from typing import Any

from graphviz import Digraph

from decisiontree.show.programs import run_graphviz


class Graph(Digraph):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.styles: dict[str, dict[str, str]] = {}  # of each node
        self.arrows: dict[tuple[str, str], dict[str, str]] = {}

    def node(self, name: str, label: str | None = None, **style: str) -> None:
        super().node(name, label, **style)
        self.styles[name] = {"label": label or name, **style}

    def edge(self, tail: str, head: str, label: str | None = None, **style: str) -> None:
        super().edge(tail, head, label, **style)
        self.arrows[tail, head] = {"label": label or "", **style}

    def blank(self) -> Digraph:
        """A graph with the same defaults, and no parts."""
        return Digraph(
            graph_attr=self.graph_attr, node_attr=self.node_attr, edge_attr=self.edge_attr
        )

    def _repr_mimebundle_(self, *_: object, **__: object) -> dict[str, str]:
        """It shows in a notebook, even if no `dot` program is installed."""
        return {"image/svg+xml": run_graphviz(self.source, "dot", "svg").decode()}
