import io
import zipfile

import docx
import pytest

from parsers import attachments
from parsers.documents import read_document
from parsers.mail import Attachment


def read(name, data, media_type="application/octet-stream"):
    data = data.encode() if isinstance(data, str) else data
    content = attachments.read(Attachment(name, media_type, "2", len(data)), data)
    return [(each.place, each.text) for each in content.passages], content.problem


def pdf(*pages):
    """A page that is None holds only a drawing."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>"]
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects.append(f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>")
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for number, text in enumerate(pages):
        stream = f"BT /F 12 Tf 50 700 Td ({text}) Tj ET" if text else "0 0 99 99 re f"
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}"
        objects.append(f"<<{page}/Contents {4 + 2 * number} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def workbook(cells):
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    files = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{relation}/officeDocument"'
        ' Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{relation}"><sheets>'
        '<sheet name="Costs" sheetId="1" r:id="s"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="s" Type="{relation}'
        '/worksheet" Target="worksheets/sheet1.xml"/></Relationships>',
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for name, content in files.items():
            package.writestr(name, content)
    return data.getvalue()


def test_text_by_the_line_where_each_sentence_begins():
    long = "The supply hose of the dishwasher failed all at once, on the morning of"
    found, _ = read("report.TXT", f"Report\r\n\r\n{long}\r\nMay 3. No wear.".encode("utf-16"))
    assert found == [("line 1", "Report"), ("line 3", f"{long} May 3."), ("line 4", "No wear.")]


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ('item,amount\n\nLabour,900\nTotal,"1,540.00"\n', "Total | 1,540.00"),
        ("Invoice 17\nLabour;900,00\nParts, new;640,00\nTotal;1.540,00\n", "Total | 1.540,00"),
        ("\ufeffitem\tamount\r\nLabour\t900\r\n\t\r\nTotal\t1,540\r\n", "Total | 1,540"),
    ],
)
def test_tables_by_row(table, last):
    assert read("invoice.csv", table)[0][-1] == ("row 4", last)


def test_a_calendar_gives_its_events_and_not_its_time_zones():
    calendar = (
        "BEGIN:VCALENDAR\nBEGIN:STANDARD\nDTSTART:19701025T030000\nEND:STANDARD\nBEGIN:VEVENT\n"
        "SUMMARY:Site visit\\, sec\n ond floor\nDTSTART;TZID=Europe/Oslo:20260619T140000\n"
    )
    assert read("part-2", calendar, "text/calendar")[0] == [
        ("line 6", "Event: Site visit, second floor"),
        ("line 8", "Starts: 2026-06-19 14:00 Europe/Oslo"),
    ]


def test_pdf_by_page_and_its_scans_by_name():
    assert read("a.pdf", pdf("No wear. None at all.", None, "Total: $2,340.00")) == (
        [("page 1", "No wear."), ("page 1", "None at all."), ("page 3", "Total: $2,340.00")],
        "page 2 is a scan",
    )
    assert read("a.pdf", pdf(None)) == ([], "it is a scan")


def test_word_by_paragraph_and_row():
    document = docx.Document()
    document.add_paragraph("Terms. Net 30.")
    cells = document.add_table(1, 3).rows[0].cells
    cells[0].merge(cells[1]).text, cells[2].text = "Total", "40"
    document.save(data := io.BytesIO())
    assert read("terms.docx", data.getvalue())[0] == [
        ("paragraph 1", "Terms."),
        ("paragraph 1", "Net 30."),
        ("table 1 row 1", "Total | 40"),
    ]


def test_spreadsheet_rows_keep_their_own_numbers():
    label = '<c r="B3" t="inlineStr"><is><t>Total</t></is></c>'
    data = workbook(f'<row r="3">{label}<c r="C3"><v>1540.4999999999998</v></c></row>')
    assert read("costs.xlsx", data) == ([("row 3", "Total | 1540.50")], "")


def test_a_spreadsheet_value_that_is_missing_does_not_vanish_in_silence():
    cells = '<c r="A1" t="e"><v>#REF!</v></c><c r="B1"><f>SUM(B2:B9)</f><v/></c>'
    assert read("costs.xlsx", workbook(f'<row r="1">{cells}</row>')) == (
        [("row 1", "#REF!")],
        "some of its formulas have no saved result",
    )


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("invoice.pdf.exe", b"MZ", "it is a program"),
        ("photos.zip", b"PK", "files of this kind are not read"),
        ("empty.txt", b"", "it has no text"),
        ("binary.txt", b"\0\1\2", attachments.DAMAGED),
        ("torn.pdf", b"%PDF-1.4 endobj", attachments.DAMAGED),
        ("torn.xlsx", b"PK\3\4", attachments.DAMAGED),
        ("locked.docx", "EncryptedPackage".encode("utf-16-le"), "it is encrypted"),
    ],
)
def test_what_is_not_read_says_why(name, data, problem):
    assert read(name, data) == ([], problem)


def test_limits():
    huge = Attachment("a.pdf", "application/pdf", "2", attachments.MAX_BYTES + 1)
    assert attachments.refusal(huge) == attachments.TOO_LARGE
    passages, problem = read("long.csv", "a,b\n" * 6000)
    assert (len(passages), problem) == (5000, "it is too long, from row 5001 on")


def test_a_file_that_takes_too_long_costs_only_itself():
    assert read_document("pdf", pdf(*["Page."] * 300), seconds=0).problem == attachments.TOO_SLOW
    assert read("next.pdf", pdf("Fine.")) == ([("page 1", "Fine.")], "")
