"""Excel workbooks. Each sheet becomes a text table, which is then read like any other."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from astarlab.core import limits
from astarlab.core.errors import AstarlabError, located
from astarlab.formats.text.source import Source

# A zip's last pages list its files.
WORKBOOK = re.compile(rb"PK\x01\x02.{42}xl/workbook\.xml", re.DOTALL)
LAST_PAGES = 2**18  # bytes
PASTE_IT = "this is an Excel workbook: copy its cells and paste them here, or save it as CSV"


def is_workbook(source: Source) -> bool:
    return source.head.startswith(b"PK") and bool(WORKBOOK.search(source.data[-LAST_PAGES:]))


def sheets(source: Source) -> dict[str, Source]:
    """The visible sheets that are not empty, by their names. Empty if it is no workbook."""
    if not is_workbook(source):
        return {}
    with located(source.name):
        try:
            import openpyxl
        except ImportError:  # as in the page
            raise AstarlabError(PASTE_IT) from None
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                texts = _texts(openpyxl, io.BytesIO(source.data))
        except (AstarlabError, MemoryError):
            raise
        except Exception:  # openpyxl lets through whatever the zip and XML readers raise
            raise AstarlabError("the workbook is damaged: save it again, or as CSV") from None
        if not texts:
            raise AstarlabError("the workbook is empty")
    return {
        name: Source(f"{source.name} [{name}]" if len(texts) > 1 else source.name, text.encode())
        for name, text in texts.items()
    }


def _texts(openpyxl: Any, file: io.BytesIO) -> dict[str, str]:
    with zipfile.ZipFile(file) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    limits.require_at_most(limits.MAX_BYTES, size, "bytes, unpacked")
    texts = {}
    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs write a wrong size
        if sheet.sheet_state == "visible" and (text := _text(sheet.values)).strip():
            texts[sheet.title] = text
    return texts


def _text(rows: Iterable[tuple[Any, ...]]) -> str:
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    values = 0
    for row in rows:
        limits.require_at_most(limits.MAX_VALUES, values := values + len(row) + 1, "values")
        writer.writerow(row)
    return text.getvalue()
