"""Links that are chosen together, so that they form no cycle."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array


class Hierarchy:
    """Of the links that are offered, best first, it takes each that closes no cycle."""

    def __init__(self, size: int, offered: Iterable[tuple[int, int]]) -> None:
        self.links: list[tuple[int, int]] = []
        self.above: list[set[int]] = [set() for _ in range(size)]  # by any number of links
        self.below: list[set[int]] = [set() for _ in range(size)]
        for narrower, broader in offered:
            if narrower != broader and narrower not in self.above[broader]:
                self.links.append((narrower, broader))
                if broader not in self.above[narrower]:
                    self._join(self.below[narrower] | {narrower}, self.above[broader] | {broader})

    def _join(self, lower: set[int], upper: set[int]) -> None:
        for node in lower:
            self.above[node] |= upper
        for node in upper:
            self.below[node] |= lower

    def is_implied(self, narrower: int, broader: int) -> bool:
        """An owl is a bird, so that it is an animal goes without saying."""
        return not self.above[narrower].isdisjoint(self.below[broader])

    def descendants(self) -> csr_array:
        """Its product with a matrix sums, for each node, the rows of all that lie below it."""
        offsets = np.cumsum([0, *map(len, self.below)])
        columns = np.array([node for nodes in self.below for node in sorted(nodes)], np.int64)
        return csr_array((np.ones(len(columns)), columns, offsets), (len(self.below),) * 2)
