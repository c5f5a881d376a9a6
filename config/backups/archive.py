"""The backup file: a ZIP of tables and uploads, with a manifest that holds their checksums."""

import hashlib
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.core.management import CommandError

FORMAT = 1
MANIFEST = "feelroom-backup.json"
UPLOADS = "uploads/"
MAX_MANIFEST_BYTES = 64 * 1024 * 1024
# What zipfile raises for a damaged file. It takes some damage for encryption or a later ZIP.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    last_id: int  # the highest ever given out, which may belong to a deleted row


class Heading(msgspec.Struct):
    """The part of the manifest that every format has."""

    format: int


class Manifest(Heading):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    sha256: dict[str, str]

    @property
    def uploads(self) -> list[str]:
        return [name.removeprefix(UPLOADS) for name in self.sha256 if name.startswith(UPLOADS)]

    @property
    def contents(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"rows: {rows:,}; uploads: {len(self.uploads):,}; as of {self.made_at:%F %H:%M} UTC"


def rows_member(table: str) -> str:
    return f"tables/{table}.jsonl"


class Writer:
    def __init__(self, zipped: ZipFile) -> None:
        self.zipped = zipped
        self.sha256: dict[str, str] = {}

    def add(self, name: str, pieces: Iterable[bytes]) -> int:
        """Returns how many pieces there were."""
        digest, count = hashlib.sha256(), 0
        with self.zipped.open(name, "w", force_zip64=True) as member:
            for piece in pieces:
                digest.update(piece)
                member.write(piece)
                count += 1
        self.sha256[name] = digest.hexdigest()
        return count

    def finish(self, manifest: Manifest) -> None:
        self.add(MANIFEST, [msgspec.json.format(msgspec.json.encode(manifest))])


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
                yield Writer(zipped)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as zipped:
            return MANIFEST in zipped.namelist()
    except DAMAGE:
        return False


@contextmanager
def reading(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Every byte has been checked by the time that the block starts."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"{path} cannot be read ({error.strerror}).") from None
    with file:
        try:
            zipped = ZipFile(file)
            manifest = _manifest(path, zipped)
            _check_members(path, zipped, manifest)
        except (*DAMAGE, msgspec.DecodeError):
            raise CommandError(
                f"{path} is damaged, cut short, or not a Feelroom backup. Try another copy."
            ) from None
        with zipped:
            yield zipped, manifest


def too_new(path: Path) -> CommandError:
    return CommandError(f"{path} comes from a newer version of Feelroom. Upgrade, then restore it.")


def _manifest(path: Path, zipped: ZipFile) -> Manifest:
    with zipped.open(MANIFEST) as member:
        text = member.read(MAX_MANIFEST_BYTES)
    if msgspec.json.decode(text, type=Heading).format > FORMAT:
        raise too_new(path)
    return msgspec.json.decode(text, type=Manifest)


def _check_members(path: Path, zipped: ZipFile, manifest: Manifest) -> None:
    for name in zipped.namelist():
        if not stays_inside(name):
            raise CommandError(f"{path} is not safe to restore: {name!r} leads out of its folder.")
    listed = [*map(rows_member, manifest.tables), *(UPLOADS + name for name in manifest.uploads)]
    if odd := set(zipped.namelist()) ^ {MANIFEST, *listed}:
        raise CommandError(f"{path} is damaged: {min(odd)!r} is missing or does not belong.")
    for name in listed:
        with zipped.open(name) as member:
            digest = hashlib.file_digest(member, "sha256")  # type: ignore[call-overload]
        if digest.hexdigest() != manifest.sha256[name]:
            raise CommandError(f"{path} is damaged: {name!r} does not match its checksum.")


def stays_inside(name: str) -> bool:
    """On any system. Windows has drives and backslashes, and drops final dots and spaces."""
    parts = name.split("/")
    return all(part.strip(". ") for part in parts) and not re.search(r"[\\:\x00-\x1f]", name)
