"""Files that workers open for themselves, if they see what the main process sees."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from sortal.files import PathLike


class NeedsOneReaderError(Exception):
    """The workers cannot share out this input, so the main process must read it."""


@dataclass(frozen=True)
class SharedFile:
    """A regular file. Its size and time tell it from another machine's file at the same path."""

    path: Path
    size: int
    modified: int

    @classmethod
    def at(cls, path: PathLike) -> "SharedFile":
        real = Path(path).resolve()
        if path == "-" or not real.is_file():
            raise NeedsOneReaderError(path)
        status = real.stat()
        return cls(real, status.st_size, int(status.st_mtime))

    def checked(self) -> Path:
        """The path, in a process that sees this very file there."""
        there = SharedFile.at(self.path)
        if (there.size, there.modified) != (self.size, self.modified):
            raise NeedsOneReaderError(self.path)
        return self.path

    def read(self, start: int, stop: int) -> bytes:
        with self.checked().open("rb") as file:
            file.seek(start)
            return file.read(stop - start)

    def line_ranges(self, length: int) -> list[tuple[int, int]]:
        """Starts and stops that cut the file after a newline, about every `length` bytes."""
        cuts = [0]
        with self.checked().open("rb") as file:
            while cuts[-1] < self.size:
                file.seek(cuts[-1] + length)
                file.readline()
                cuts.append(min(file.tell(), self.size))
        return list(pairwise(cuts))
