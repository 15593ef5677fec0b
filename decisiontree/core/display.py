"""How a value prints, and shows in a notebook. The work is done in `decisiontree.show`."""


class Displayed:
    """A value that `print` and notebooks show as a person would write it."""

    __slots__ = ()

    def __str__(self) -> str:
        from decisiontree.show.hooks import as_text

        return as_text(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from decisiontree.show.hooks import for_notebook

        return for_notebook(self)
