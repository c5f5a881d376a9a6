"""Each erasure as ids, in the database and in a file, which outlasts a restore of the database."""

import os
import tempfile
from pathlib import Path
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction

from classrooms.models import Erasure


class Record(msgspec.Struct, omit_defaults=True):
    """Schools, classes and pupils are given by `uid`."""

    school: UUID
    is_whole_school: bool = False
    school_class: UUID | None = None
    pupils: list[UUID] = []  # with the records that were merged into theirs
    is_retention: bool = False
    cards: list[str] = []  # keys of those that the admin ticked
    texts: list[str] = []  # keys of notes and clues that only a nickname may find again


class DamagedRecord(Exception):
    pass


def folder() -> Path:
    return Path(settings.DATA_DIR, "erasures")


def add(record: Record, **fields: object) -> Erasure:
    erasure = Erasure.objects.create(record=msgspec.to_builtins(record), **fields)
    transaction.on_commit(write_files, robust=True)
    return erasure


def record_of(erasure: Erasure) -> Record:
    return msgspec.convert(erasure.record, Record)


def write_files() -> None:
    """Write the missing files: an erasure may have been made on another machine of the site."""
    for pk in set(Erasure.objects.values_list("pk", flat=True)) - set(_files()):
        _write(folder() / f"{pk}.json", msgspec.json.encode(Erasure.objects.get(pk=pk).record))


def missing_from_database() -> dict[UUID, Record]:
    """The erasures that have a file but no row, oldest first."""
    files = _files()
    missing = set(files) - set(Erasure.objects.values_list("pk", flat=True))
    return {
        pk: _read(files[pk]) for pk in sorted(missing, key=lambda pk: files[pk].stat().st_mtime)
    }


def mark_applied(pk: UUID, record: Record) -> None:
    Erasure.objects.create(pk=pk, record=msgspec.to_builtins(record))


def _files() -> dict[UUID, Path]:
    pattern = "-".join("[0-9a-f]" * digits for digits in (8, 4, 4, 4, 12))
    return {UUID(path.stem): path for path in folder().glob(f"{pattern}.json")}


def _read(path: Path) -> Record:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record)
    except (OSError, msgspec.DecodeError):
        raise DamagedRecord(
            f"The record of an erasure, {path}, cannot be read. Copy it again, or delete it."
        ) from None


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, path)
