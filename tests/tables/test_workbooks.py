import datetime
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt

from roughexpert.runtime.errors import InputError
from roughexpert.tables.reading import read_table

EXPECTED = {
    "machine": ["A", "A", "B"],
    "code": ["007", "12", "12"],
    "share": ["7%", "12.5%", None],
    "run": ["130500 s", "300 s", None],
    "left": [1.5, 4, None],
    "right": [2.5, 4, 1],
    "when": ["2024-01-31", "08:30:00", None],
}
# A title across the table, a header, and three cases. Each cell is a value and its number format.
CELLS = [
    [("Pump log", "General")],
    [(name, "General") for name in EXPECTED],
    [
        *[("A", "General"), (7, "000"), (0.07, "0%"), (36.25 / 24, "[h]:mm")],
        *[(1.5, "General"), (2.5, "0.00"), (datetime.date(2024, 1, 31), "yyyy-mm-dd")],
    ],
    [None, (12, "General"), (0.125, "0%"), (5 / 1440, "[h]:mm"), (4, "General"), None, (datetime.time(8, 30), "h:mm")],
    [("B", "General"), (12, "General"), None, None, None, (1, "General")],
]
MERGED = [(0, 0, 0, 6), (2, 3, 0, 0), (3, 3, 4, 5)]  # first and last row, first and last column


def lists(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def entries():
    return [(r, c, *cell) for r, row in enumerate(CELLS) for c, cell in enumerate(row) if cell]


def xlsx(path):
    book = openpyxl.Workbook()
    for row, column, value, number_format in entries():
        book.active.cell(row + 1, column + 1, value).number_format = number_format
    for top, bottom, left, right in MERGED:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cases", cell_overwrite_ok=True)
    for area in MERGED:
        sheet.merge(*area)
    for row, column, value, number_format in entries():
        sheet.write(row, column, value, xlwt.easyxf(num_format_str=number_format))
    book.save(path)


def cell(shown="", kind="string", value=None, more=""):
    stored = {"date": "date-value", "time": "time-value"}.get(kind, "value")
    typed = f'office:value-type="{kind}" office:{stored}="{value}"' if shown else ""
    return f"<table:table-cell {typed} {more}>{shown and f'<text:p>{shown}</text:p>'}</table:table-cell>"


def row(*cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cells)}</table:table-row>'


def ods_of(path, *rows):
    spaces = {name: name for name in ("office", "table", "text", "style")} | {"number": "datastyle"}
    declared = " ".join(f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for short, n in spaces.items())
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "content.xml",
            f"""<office:document-content {declared}>
            <number:time-style style:name="N1" number:truncate-on-overflow="false"/>
            <style:style style:name="elapsed" style:data-style-name="N1"/>
            <style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>
            <table:table table:name="Old" table:style-name="hidden">{row(cell("1"), cell("2"), repeats=3)}</table:table>
            <table:table table:name="Cases"><table:table-column table:number-columns-repeated="3"/>
            <table:table-column table:default-cell-style-name="elapsed"/>{"".join(rows)}</table:table>
            </office:document-content>""",
        )
    return path


def ods(path):
    covered, twelve = "<table:covered-table-cell/>", cell("12", "float", 12)
    ods_of(
        path,
        row(cell("Pump <text:s/>log", more='table:number-columns-spanned="7"')),
        row(*map(cell, EXPECTED)),
        row(
            *[cell("A", more='table:number-rows-spanned="2"'), cell("007", "float", 7), cell("7%", "percentage", 0.07)],
            *[cell("36:15", "time", "PT36H15M00S"), cell("1,5", "float", 1.5), cell("2,50", "float", 2.5)],
            cell("31.01.24", "date", "2024-01-31"),
        ),
        row(
            *[covered, twelve, cell("13%", "percentage", 0.125), cell("0:05", "time", "PT00H05M00S")],
            *[cell("4", "float", 4, 'table:number-columns-spanned="2"'), covered, cell("8:30", "time", "PT08H30M00S")],
        ),
        row(cell("B"), twelve, cell(more='table:number-columns-repeated="3"'), cell("1", "float", 1)),
        row(cell(more='table:number-columns-repeated="16384"'), repeats=1_048_571),
    )


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_merged_cells_codes_percentages_and_durations(tmp_path, write):
    write(path := tmp_path / "cases")
    assert lists(read_table(path)) == EXPECTED
    path.write_bytes(path.read_bytes()[:700])
    with pytest.raises(InputError, match="not a readable"):
        read_table(path)


@pytest.mark.parametrize("second", [["x", "y"], ["°C", "bar"]], ids=["names", "units"])
def test_a_header_of_two_rows_with_merged_cells(tmp_path, second):
    book = openpyxl.Workbook()
    first = ["sensors", None] if second == ["x", "y"] else ["x", "y"]
    for cells in [["machine", *first], [None, *second], *[["A", n, n / 2] for n in range(5)]]:
        book.active.append(cells)
    book.active.merge_cells("A1:A2")
    book.save(path := tmp_path / "cases.xlsx")
    frame = read_table(path)
    assert (list(frame), len(frame)) == (["machine", "x", "y"], 5)


def test_a_formula_that_was_never_calculated_is_named(tmp_path):
    book = openpyxl.Workbook()
    for cells in [["=TODAY()"], ["unit", "rpm", "vib"], ["P1", 2500, 3], ["Total", "=SUM(B3:B3)", "=SUM(C3:C3)"]]:
        book.active.append(cells)
    book.save(path := tmp_path / "cases.xlsx")
    assert lists(read_table(path)) == {"unit": ["P1"], "rpm": [2500], "vib": [3]}
    book.active["C3"] = "=1+2"
    book.save(path)
    with pytest.raises(InputError, match="Cell C3 of the sheet 'Sheet' holds a formula that was never calculated"):
        read_table(path)
    ods_of(path, row(cell("x"), cell("y")), row(cell("1", "float", 1), cell(more='table:formula="of:=1+2"')))
    with pytest.raises(InputError, match="Cell B2 of the sheet 'Cases'"):
        read_table(path)


@pytest.mark.parametrize("saved_value", [0, 7.5])
def test_a_formulas_zero_counts_only_if_the_writer_calculated(tmp_path, saved_value):
    with xlsxwriter.Workbook(path := tmp_path / "cases.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        sheet.write_formula("A2", "=1-1")
        sheet.write_formula("B2", "=3+4.5", value=saved_value)
    if saved_value:
        assert lists(read_table(path)) == {"x": [0], "y": [7.5]}
    else:
        with pytest.raises(InputError, match="Cell A2"):
            read_table(path)


def test_a_small_file_cannot_repeat_itself_into_a_huge_sheet(tmp_path):
    wide = cell("1", "float", 1, 'table:number-columns-repeated="16000"')
    for repeats, message in ((10**6, "too large"), (10**12, "larger than Excel's limit")):
        with pytest.raises(InputError, match=message):
            read_table(ods_of(tmp_path / "cases.ods", row(wide, repeats=repeats)))


def test_a_text_export_that_is_called_xls(saved):
    assert lists(read_table(saved("x\ty\n1\t2\n", "export.xls"))) == {"x": [1], "y": [2]}
