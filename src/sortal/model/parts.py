"""A model as a set of parts, each a frozen dataclass that is read when it is first needed."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from sortal.errors import MissingPartError
from sortal.files import PathLike
from sortal.model.archive import Archive, write_archive
from sortal.model.records import encode_record


class Part:
    """The base of a stored part. `NAME` is its folder, and `ABSENT` says how to get one."""

    NAME: ClassVar[str]
    ABSENT: ClassVar[str]

    def shared_sizes(self) -> dict[str, int]:
        """The lengths of this part's axes that other parts have too."""
        return {}


SomePart = TypeVar("SomePart", bound=Part)


class Parts:
    """The parts of one model, in memory or still in its file.

    `summary` is plain JSON for people and other programs: the settings, the seed, and what was
    read and dropped. Sortal itself relies only on the parts.
    """

    def __init__(
        self, parts: Iterable[Part], summary: dict[str, Any], archive: Archive | None = None
    ) -> None:
        self.summary = summary
        self._parts = {part.NAME: part for part in parts}
        self._archive = archive
        self._names = self._parts.keys() | (archive.parts if archive else set())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Open a saved model."""
        archive = Archive(path)
        return cls([], archive.summary, archive)

    def save(self, path: PathLike) -> None:
        """Write the model as one file. If that fails, an older file of that name stays whole."""
        sizes = dict(self._archive.sizes) if self._archive else {}
        for name in sorted(self._parts):
            sizes |= self._parts[name].shared_sizes()
        write_archive(path, sizes, self.summary, self._members())

    def amended(self, newer: "Parts", without: Iterable[type[Part]] = ()) -> Self:
        """A model with the summary and the parts of `newer`, and the rest of this one's."""
        dropped = {kind.NAME for kind in without} - newer._names
        parts = [part for part in (self._parts | newer._parts).values() if part.NAME not in dropped]
        merged = type(self)(parts, newer.summary, self._archive)
        merged._names -= dropped
        return merged

    @property
    def file_name(self) -> str | None:
        """Of the file that the model, or the one that it was updated from, was opened from."""
        return Path(self._archive.path).name if self._archive else None

    def has(self, kind: type[Part]) -> bool:
        return kind.NAME in self._names

    def part(self, kind: type[SomePart]) -> SomePart:
        if kind.NAME not in self._parts and self._archive and self.has(kind):
            self._parts[kind.NAME] = self._archive.read(kind, kind.NAME)
        part = self._parts.get(kind.NAME)
        if not isinstance(part, kind):
            raise MissingPartError(kind.ABSENT)
        return part

    def field(self, kind: type[Part], name: str) -> Any:
        """One field of a part, without reading the others."""
        if kind.NAME in self._parts or not (self._archive and self.has(kind)):
            return getattr(self.part(kind), name)
        return self._archive.read_field(kind, kind.NAME, name)

    def _members(self) -> Iterator[tuple[str, bytes]]:
        for name in sorted(self._names):
            if name in self._parts:
                yield from encode_record(self._parts[name], name)
            elif self._archive:
                yield from self._archive.members(name)
