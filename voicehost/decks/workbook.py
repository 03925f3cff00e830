"""A program: a workbook on standard input, and as JSON its sheets' CSV or why it can't be read.

It runs apart from the host because a sheet is loaded as one rectangle: a small file with a stray
cell in a far corner asks for gigabytes, and the library ends the process when they are refused.
"""

import csv
import datetime
import io
import json
import sys
from contextlib import suppress

MOST_CELLS = 2_000_000
MOST_BYTES = 700_000_000
TOO_LARGE = (
    f"it is damaged, or spreads over more than the limit of {MOST_CELLS:,} cells; "
    "copy the cards to a new workbook"
)


def _text(cell: object) -> str:
    """Much as the spreadsheet shows it: 1984 is stored as 1984.0."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date):
        return f"{cell.day} {cell:%B %Y}"
    return str(cell)


def _sheets(data: bytes) -> list[str] | str:
    import python_calamine as calamine

    sheets, cells = [], 0
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            hidden = about.visible != calamine.SheetVisibleEnum.Visible
            if hidden or about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
                return TOO_LARGE
            text = io.StringIO()
            rows = sheet.to_python(skip_empty_area=False)
            csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_text, row) for row in rows)
            sheets.append(text.getvalue())
    except calamine.CalamineError as error:
        if "limit exceeded" in str(error):
            return TOO_LARGE
        return "it is damaged, has a password, or is no .xlsx, .xls or .ods file; save it as CSV"
    return sheets


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    json.dump(_sheets(sys.stdin.buffer.read()), sys.stdout)
