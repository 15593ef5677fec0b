"""ID3, C4.5 and their relatives, written to be read beside Quinlan's paper.

In the docstrings' examples, `weather` is `datasets.load("weather")`, the paper's Table 1, and
`figure_2` is `grow(weather)`.

The public names are listed in `__init__.pyi`. Each is imported when first used, so that the
command line starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("TreeClassifier")  # so that `import *` works without scikit-learn
