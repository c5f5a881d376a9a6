"""A report's bytes, kept in pieces so that neither memory nor a write lock grows with its size."""

import zlib
from collections.abc import AsyncIterator, Iterator
from typing import IO

from asgiref.sync import sync_to_async
from django.db import transaction
from django.utils.text import slugify

from classrooms.models import Report, ReportPiece
from classrooms.reports.exports.actions.leases import ReportLease

PIECE_BYTES = 512 * 1024
CONTENT_TYPES: dict[str, str] = {
    Report.Format.PDF: "application/pdf",
    Report.Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Report.Format.CSV: "text/csv; charset=utf-8",
    Report.Format.RECORDS: "application/jsonl; charset=utf-8",
}


def store(lease: ReportLease, file: IO[bytes]) -> int:
    """Returns the size."""
    file.seek(0)
    while piece := file.read(PIECE_BYTES):
        compressed = zlib.compress(piece)
        with transaction.atomic():
            lease.update()
            ReportPiece.objects.create(report=lease.report, compressed=compressed)
    return file.tell()


def read(report: Report) -> Iterator[bytes]:
    for pk in list(report.pieces.values_list("pk", flat=True)):
        yield zlib.decompress(ReportPiece.objects.get(pk=pk).compressed)


async def stream(report: Report) -> AsyncIterator[bytes]:
    """Under ASGI, Django would gather a plain iterator in memory before sending any of it."""
    pieces = read(report)
    while piece := await sync_to_async(lambda: next(pieces, b""))():
        yield piece


def file_name(report: Report) -> str:
    subject = report.school_class or report.reader.school
    stem = slugify(f"{str(subject)[:40]} {report.period_name[:40]}", allow_unicode=True)
    return f"feelroom-{stem}.{report.format}"
