"""The stated limits, all set well above real use."""

from dataclasses import dataclass

from sortal.errors import InputError


@dataclass(frozen=True)
class Limit:
    most: int
    what: str

    def check(self, amount: int, where: str) -> None:
        """Refuse an amount past the limit, naming the limit and the input."""
        if amount > self.most:
            raise InputError(f"{where} is past the limit of {self.most:,} {self.what}.")


TERMS = Limit(200_000, "terms")
CATEGORIES = Limit(2_000, "categories")
FEATURE_TYPES = Limit(1_000, "feature types")
MODEL_BYTES = Limit(16 * 2**30, "unpacked bytes in a model file")
DENSE_CELLS = Limit(25_000_000, "cells for the M constraint paper's models and baselines")
CLUSTERED_OBJECTS = Limit(20_000, "objects for hierarchical clustering")
DOCUMENT_BYTES = Limit(256 * 2**20, "bytes in a document or a line that must be read whole")
TABLE_BYTES = Limit(4 * 2**30, "unpacked bytes in a workbook, a Parquet file or JSON-LD")
ZIP_BYTES = Limit(4 * 2**30, "unpacked bytes in a zip of transcripts")
SHEET_CELLS = Limit(50_000_000, "cells in a sheet, blank ones included")
TERM_LENGTH = Limit(500, "characters in a term")
JSON_DEPTH = Limit(100, "levels of JSON nesting")
COUNTS = Limit(2_000_000_000, "context words or count cells in a sampler")
