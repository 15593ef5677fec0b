"""A Graphviz graph that shows in a notebook, even if no `dot` program is installed."""

from graphviz import Digraph


class Graph(Digraph):  # type: ignore[misc]
    def _repr_mimebundle_(self, *_: object, **__: object) -> dict[str, str]:
        from pygraphviz import AGraph  # which has its own copy of Graphviz

        return {"image/svg+xml": AGraph(string=self.source).draw(format="svg", prog="dot").decode()}
