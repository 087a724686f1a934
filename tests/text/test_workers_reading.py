"""Workers that read their own portions must find what one reader finds."""

import gzip
import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.model.records import encode_record
from sortal.pipeline import reading
from sortal.pipeline.terms import without_templates
from sortal.readers import shared_files
from sortal.readers.documents import plain
from sortal.readers.documents.document import Document
from sortal.readers.documents.portions import Logged, Portion, read_portions
from sortal.readers.options import ReadOptions
from sortal.settings import LearnSettings

TEXTS = [f"The owl saw {n % 37} mice.\nA café, number {n % 50}, has an owl." for n in range(120)]
LINES = "".join(json.dumps({"text": text}) + "\r\n" * (1 + n % 2) for n, text in enumerate(TEXTS))


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setattr("sortal.text.spool.SHARD_CHARACTERS", 2000)
    monkeypatch.setattr(plain, "PIECE_LENGTH", 1500)
    (tmp_path / "a.jsonl").write_bytes(LINES.replace("owl", "big owl").encode())
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(LINES.encode()))
    pd.DataFrame({"text": [f"Now {text}" for text in TEXTS]}).to_csv(tmp_path / "c.csv")
    (tmp_path / "d.txt").write_text("\n\n".join(f"So {text}" for text in TEXTS), "utf-16")
    (tmp_path / "e.md").write_text("An *owl* hunts. The owl saw 3 mice.")
    (tmp_path / "f.jsonl").write_text('{"number": 1}\n' * 200)
    (tmp_path / "g.png").write_bytes(b"\0" * 3000)
    return tmp_path


def found_in(corpus, executor):
    with reading.spooled(corpus, None, ReadOptions(), LearnSettings(), executor) as (whole, read):
        spool, read = without_templates(whole, read, executor)
        evidence = reading.evidence_in(spool, [Term("owl")], read, executor)
        hashes = whole.hashes().tolist(), whole.places().tolist()
    return dict(encode_record(evidence, "evidence")), vars(read), hashes


def test_the_workers_read_every_format_as_one_reader_does(corpus, monkeypatch):
    alone = found_in(corpus, None)
    assert [name for name, _ in alone[1]["skipped"]] == ["f.jsonl", "g.png"]
    monkeypatch.delattr(reading, "read_documents")
    with ThreadPoolExecutor(1) as pool:
        assert found_in(corpus, pool) == alone


def test_the_main_process_reads_what_the_workers_cannot_see(corpus, monkeypatch):
    def elsewhere(file):
        raise shared_files.NeedsOneReaderError

    monkeypatch.setattr(shared_files.SharedFile, "checked", elsewhere)
    with ThreadPoolExecutor(1) as pool:
        assert found_in(corpus / "a.jsonl", pool) == found_in(corpus / "a.jsonl", None)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_fault_in_a_later_portion_names_its_line(corpus, pack):
    (corpus / "a.jsonl").write_bytes(pack((LINES * 8 + '{"text": oops}\n').encode()))
    with ThreadPoolExecutor(1) as pool, pytest.raises(InputError, match="line 1441: not valid"):
        found_in(corpus / "a.jsonl", pool)


def test_a_readers_warning_comes_back_from_a_worker():
    def read():
        logging.getLogger("sortal.readers.documents.pdf").warning("No text layer.")
        return [Document("Owls hunt.", "a.pdf")]

    items = list(read_portions([Portion(1, read)], main_process=-1))
    assert items == [*read(), Logged(logging.WARNING, "No text layer.")]


def test_many_files_skipped_for_one_reason_do_not_hide_another(tmp_path, caplog):
    for name in ["a.txt", "z.tex", *(f"{number:02}.png" for number in range(12))]:
        (tmp_path / name).write_text("An owl hunts.")
    with reading.spooled(tmp_path, None, ReadOptions(), LearnSettings(), None):
        assert "13. z.tex (it is LaTeX" in caplog.text
        assert "00.png and 11 like it (it is a picture)" in caplog.text
