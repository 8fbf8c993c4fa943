"""Workbooks, from the rows of each sheet."""

import io

from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook


def xlsx(sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(line := TableRow())
            for value in row:
                kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {}
                line.addElement(cell := TableCell(**kind or {"valuetype": "string"}))
                cell.addElement(P(text=str(value)))
    book.write(saved := io.BytesIO())
    return saved.getvalue()
