"""A file or standard input, unpacked and decoded as a stream."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from sortal import limits
from sortal.errors import InputError
from sortal.files import PathLike, file_and_sheet
from sortal.readers.formats import Format, format_of
from sortal.readers.options import DEFAULT_OPTIONS, ReadOptions

STANDARD_INPUT = "-"
_BLOCK_BYTES = 2**18  # small enough to stay in the processor's cache
_HEAD_BYTES = 2**16
_UNPACKERS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_AS_WINDOWS_1252 = "sortal.windows-1252"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# Some bytes of Windows-1252 happen to be valid UTF-8, as in CAFÉ’S and „Fuß“. They then make one
# character of another script, which stands alone.
_OTHER_SCRIPT = "[\u0180-\u1fff\u2200-\ud7ff\ue000-\ufdff]"
_ACCIDENT = re.compile(f"{_OTHER_SCRIPT}(?<!{_OTHER_SCRIPT}.)(?!{_OTHER_SCRIPT})")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A decoder's error handler, so that a stray byte costs the rest of a file nothing."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252", "replace"), error.end


def _is_windows_1252(head: bytes) -> bool:
    text = codecs.utf_8_decode(head, "surrogateescape")[0]
    return len(_STRAY_BYTE.findall(text)) >= max(len(_ACCIDENT.findall(text)), 1)


def _undone(accident: re.Match[str]) -> str:
    return accident[0].encode().decode("windows-1252", "replace")


codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


class UnreadableError(InputError):
    """A file that holds nothing Sortal can read. In a folder, it is skipped."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(f"Cannot read {source}: {reason}.")
        self.source, self.reason = source, reason

    def __reduce__(self) -> tuple[type["UnreadableError"], tuple[str, str]]:
        return type(self), (self.source, self.reason)


@dataclass(frozen=True)
class Source:
    """An open input, which can be read once. `head` is a copy of its first bytes."""

    name: str
    format: Format
    head: bytes
    stream: "io.BufferedReader[Any]"
    options: ReadOptions
    first_line: int = 1  # later, if the stream is only a portion of the file

    @property
    def stem(self) -> str:
        return Path(re.sub(r"(?i)\.(gz|bz2|xz)$", "", self.name)).stem

    def whole(self, limit: limits.Limit) -> bytes:
        content = io.BytesIO()
        while block := self.stream.read(_BLOCK_BYTES):
            content.write(block)
            limit.check(content.tell(), self.name)
        return content.getvalue()

    def whole_zip(self, limit: limits.Limit) -> io.BytesIO:
        """An office file or an archive, whose unpacked size is held to the limit."""
        content = io.BytesIO(self.whole(limit))
        if zipfile.is_zipfile(content):
            with refusing(self, "it is damaged"), zipfile.ZipFile(content) as archive:
                limit.check(sum(member.file_size for member in archive.infolist()), self.name)
        content.seek(0)
        return content

    def text_blocks(self, declared_encoding: str | None = None) -> Iterator[str]:
        """The text in pieces, with every line end as a newline."""
        marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if self.head.startswith(mark))
        encoding = next(marked, None) or self.options.encoding or declared_encoding or "utf-8"
        errors = _AS_WINDOWS_1252 if encoding == "utf-8" else "strict"
        errors = "replace" if encoding == declared_encoding else errors  # as a browser does
        has_accidents = errors == _AS_WINDOWS_1252 and _is_windows_1252(self.head)
        try:
            with io.TextIOWrapper(self.stream, encoding, errors) as text:
                while block := text.read(_BLOCK_BYTES):
                    if "\0" in block:
                        reason = "it is a binary file (if it is text, name its --encoding)"
                        raise UnreadableError(self.name, reason)
                    block = _ACCIDENT.sub(_undone, block) if has_accidents else block
                    yield block.replace("\ufeff", "")
        except LookupError:
            raise InputError(f"There is no encoding called '{encoding}'.") from None
        except UnicodeError as error:
            raise UnreadableError(self.name, f"it is not valid {encoding}") from error

    def line_blocks(self, least_length: int = 0) -> Iterator[str]:
        """The text in pieces that each end with a newline."""
        pending: list[str] = []
        length = 0
        for block in self.text_blocks():
            length += len(block)
            if length >= least_length and (end := block.rfind("\n") + 1):
                yield "".join([*pending, block[:end]])
                pending, length = [block[end:]], len(block) - end
            else:
                pending.append(block)
                limits.DOCUMENT_BYTES.check(length, f"A line of {self.name}")
        if rest := "".join(pending):
            yield rest.removesuffix("\n") + "\n"

    def lines(self) -> Iterator[str]:
        for block in self.line_blocks():
            yield from block.split("\n")[:-1]


@contextmanager
def opened(
    path: PathLike, options: ReadOptions = DEFAULT_OPTIONS, name: str | None = None
) -> Iterator[Source]:
    """Open a path, or "-". Compression is told by the content, since a pipe has no extension."""
    path, sheet = file_and_sheet(path)
    options = replace(options, sheet=sheet) if sheet else options
    with ExitStack() as stack:
        if os.fspath(path) == STANDARD_INPUT:
            name, stream = "standard input", sys.stdin.buffer
        else:
            name = name or printable(Path(path).name)
            stream = stack.enter_context(_open_file(Path(path), name))
        source = source_of(stream, name, options)
        for magic, unpack in _UNPACKERS.items():
            if re.match(magic, source.head):
                source = source_of(stack.enter_context(unpack(source.stream)), name, options)
                break
        yield source


def source_of(stream: IO[bytes], name: str, options: ReadOptions) -> Source:
    content = _Previewed(stream, name)
    reader = io.BufferedReader(content, _HEAD_BYTES)
    return Source(name, format_of(name, content.head), content.head, reader, options)


def read_lines(path: PathLike, options: ReadOptions = DEFAULT_OPTIONS) -> list[str]:
    with opened(path, options) as source:
        return list(source.lines())


def existing(paths: Iterable[PathLike]) -> list[PathLike]:
    """Check that every path is there, and drop one that repeats another."""
    distinct: dict[str, PathLike] = {}
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"Expected the path of a file, but got a {type(path).__name__}.")
        text, (file, _) = os.fspath(path), file_and_sheet(path)
        if text != STANDARD_INPUT and not os.path.exists(file):  # noqa: PTH110 (never raises)
            shown = text if len(text) < 300 else text[:60] + "..."
            raise InputError(f"There is no file or folder {shown}.")
        distinct.setdefault(os.path.realpath(text), path)
    return list(distinct.values())


def printable(file_name: str) -> str:
    """A name with control characters, and bytes that are not UTF-8, replaced."""
    return re.sub(r"[\0-\x1f\x7f-\x9f]", "\ufffd", os.fsencode(file_name).decode(errors="replace"))


@contextmanager
def refusing(source: Source, reason: str) -> Iterator[None]:
    """Around a library's parser, which may raise anything when a file is damaged."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise UnreadableError(source.name, reason) from error


def _open_file(path: Path, name: str) -> io.BufferedReader:
    existing([path])
    if path.is_dir():
        raise InputError(f"{path} is a folder, where a file is needed.")
    try:
        return path.open("rb")
    except OSError as error:
        raise UnreadableError(name, str(error.strerror).lower()) from error


class _Previewed(io.RawIOBase):
    """A stream whose start has been looked at, which even a pipe allows this way."""

    def __init__(self, stream: Any, name: str) -> None:
        self._stream, self._name = stream, name
        self.head = self._take(_HEAD_BYTES)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._unread.read(len(buffer)) or self._take(len(buffer))
        buffer[: len(block)] = block
        return len(block)

    def _take(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"{self._name} is damaged or cut short: {error}.") from error
