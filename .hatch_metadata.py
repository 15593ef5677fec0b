"""Gives the build its list of dependencies, which is in pyproject.toml.

pygraphviz has no wheel for Linux with musl, such as Alpine, and no environment marker can say so.
There we leave it out, and the package uses the computer's own Graphviz.
"""

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata):
        musl = any(tag.startswith("musllinux") for tag in tags.platform_tags())
        metadata["dependencies"] = self.config["always"] + self.config["without-musl"] * (not musl)
