"""Names as people read them: by label, else with the file's prefix, else by an IRI's last part."""

import re

from sortal.evidence.observations import INVERSE
from sortal.model.parts import Parts
from sortal.model.triples import GraphLabels
from sortal.wording import local_name


class DisplayNames:
    def __init__(self, graph: GraphLabels) -> None:
        self._labels, self._prefixes = graph.labels, graph.prefixes
        longest_first = sorted(graph.prefixes, key=len, reverse=True)
        self._namespace = re.compile(f"(?:{'|'.join(map(re.escape, longest_first))})(?=.)").match

    @classmethod
    def of(cls, model: Parts) -> "DisplayNames":
        return cls(GraphLabels.of_model(model))

    def __call__(self, name: str) -> str:
        if name.endswith(INVERSE):
            return self(name.removesuffix(INVERSE)) + INVERSE
        return self._labels.get(name) or self.prefixed(name) or local_name(name)

    def prefixed(self, name: str) -> str | None:
        """As a file writes it, if one gave its namespace a prefix or made it the base."""
        found = self._namespace(name) if self._prefixes else None
        return found and self._prefixes[found.group()] + name[found.end() :].rstrip("/")
