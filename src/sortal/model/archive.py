"""The model file: a zip of a manifest and one folder for each part, read when first needed."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, make_dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeVar, get_type_hints

import msgspec

from sortal import __version__, limits
from sortal.errors import InputError
from sortal.files import PathLike, replacing
from sortal.model.records import RecordReader

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
_LARGE_FILE = 8 * 2**20
_SAMPLE_BYTES = 2**16
_EVIDENCE = ("corpus/", "set_aside/")  # most of a file, which no quick question reads

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),
    *(KeyError, ValueError, OverflowError, TokenError, msgspec.MsgspecError),
)

Record = TypeVar("Record")


@dataclass(frozen=True)
class _Version:
    format_version: int


@dataclass(frozen=True)
class _Manifest(_Version):
    package_version: str
    sizes: dict[str, int]  # of the axes that parts share, each named after the part that sets it
    summary: dict[str, Any]


class Archive:
    """An opened model file, which may be replaced or removed meanwhile."""

    def __init__(self, path: PathLike, packed: bytes | None = None) -> None:
        self.path = path
        self._zip = self._open() if packed is None else zipfile.ZipFile(io.BytesIO(packed))
        with self._reporting_damage():
            manifest = self._zip.read(MANIFEST)
            version = msgspec.json.decode(manifest, type=_Version).format_version
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{path} was saved by a newer Sortal: its format is {version}, and this one "
                    f"reads up to {FORMAT_VERSION}. Upgrade Sortal."
                )
            contents = msgspec.json.decode(manifest, type=_Manifest)
        self.summary = contents.summary
        self.parts = {name.split("/")[0] for name in self._zip.namelist()} - {MANIFEST}
        self.sizes = {axis: size for axis, size in contents.sizes.items() if axis in self.parts}

    def __reduce__(self) -> tuple[type["Archive"], tuple[PathLike, bytes]]:
        """A copy holds the file's bytes, since the file may be gone or on another machine."""
        assert self._zip.fp
        self._zip.fp.seek(0)
        return Archive, (self.path, self._zip.fp.read())

    def read(self, kind: type[Record], part: str) -> Record:
        with self._reporting_damage():
            record: Any = self._reader(part).read(kind, part)
            if not record.shared_sizes().items() <= self.sizes.items():
                raise ValueError(f"the manifest does not give the size of {part}")
            return record

    def read_field(self, kind: type, part: str, name: str) -> Any:
        hint = get_type_hints(kind, include_extras=True)[name]
        with self._reporting_damage():
            record: Any = self._reader(part).read(make_dataclass("Field", [(name, hint)]), part)
            return getattr(record, name)

    def _reader(self, part: str) -> RecordReader:
        members = [name for name in self._zip.namelist() if name.startswith(f"{part}/")]
        return RecordReader(members, self._zip.read, dict(self.sizes), self._reporting_damage)

    def members(self, part: str) -> Iterator[tuple[str, bytes]]:
        with self._reporting_damage():
            for name in self._zip.namelist():
                if name.startswith(f"{part}/"):
                    yield name, self._zip.read(name)

    def _open(self) -> zipfile.ZipFile:
        try:
            with Path(self.path).open("rb") as stream:
                if stream.read(2) != b"PK":
                    raise InputError(f"{self.path} is not a Sortal model, or is damaged.")
                # On POSIX an open file outlives its name, so a large one need not be read whole.
                stays_open = os.name == "posix" and stream.seek(0, os.SEEK_END) > _LARGE_FILE
                stream.seek(0)
                packed = Path(self.path) if stays_open else io.BytesIO(stream.read())
        except OSError as error:
            raise InputError(f"Cannot open the model {self.path}: {error.strerror}.") from error
        with self._reporting_damage():
            archive = zipfile.ZipFile(packed)
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.MODEL_BYTES.check(unpacked, str(self.path))
        return archive

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{self.path} is damaged, or not a Sortal model: {error}") from error


def write_archive(
    path: PathLike,
    sizes: dict[str, int],
    summary: dict[str, Any],
    members: Iterable[tuple[str, bytes]],
) -> None:
    """Write a model file. Equal models give equal bytes: members carry no date."""
    manifest = msgspec.json.encode(_Manifest(FORMAT_VERSION, __version__, sizes, summary))
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), msgspec.json.format(manifest))
        for name, data in members:
            archive.writestr(zipfile.ZipInfo(name), data, _packing(name, data), compresslevel=1)


def _packing(name: str, data: bytes) -> int:
    """Inflating takes time, so a large array that a question waits for must gain much by it."""
    if len(data) < 2 * _SAMPLE_BYTES or not name.endswith(".npy"):
        return zipfile.ZIP_DEFLATED
    sample = data[len(data) // 2 : len(data) // 2 + _SAMPLE_BYTES]
    share = len(zlib.compress(sample, 1)) / len(sample)
    is_worth_it = share < (0.9 if name.startswith(_EVIDENCE) else 0.4)
    return zipfile.ZIP_DEFLATED if is_worth_it else zipfile.ZIP_STORED
