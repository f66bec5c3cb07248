"""Each kind of file gives what its reader sees, or says what it left out."""

import io
import re
from email.message import EmailMessage
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import primero
from primero._notation import decode_lines, read_stream
from support.effort import examples
from support.hands import FIXTURES

AWKWARD = FIXTURES / "awkward"
HEAD = "Players: Anna, Bruno"
PLAY = ["Anna bids 5 on numerus 40", "Bruno stakes", "Anna shows Qc As 7h 4d", "Anna collects"]
TEXT = "\n".join([HEAD, *PLAY])
(CLEAN,) = primero.parse(TEXT)
ANSWERS = {
    "italian-heading.docx": [("clean", 10, "Anna"), ("clean", 10, "Bruno")],
    "merged-name.docx": [("disputed", 10, "Anna")],
    "slack-bare-time.txt": [("disputed", 10, "Anna")],
    "merged-across.docx": [("disputed", 9, "Anna")],
    "blank-name.csv": ":7:2: This names no player",
    "open-quote.csv": ":6:17: This quote is never closed",
    "namesake.txt": ":3:.*Both 'Bruno Bianchi' and 'Bruno'",
    "turn-as-heading.md": [("disputed", 5, "Anna")],
    "field-amount.docx": [("disputed", 10, "Anna")],
    "carriage-return.docx": [("disputed", 10, "Anna")],
    "inexact-formula.xlsx": [("disputed", 10, "Anna")],
    "shared-formula.xlsx": "The formula in cell C5 has no value yet",
    "plain-notes.txt": [("disputed", 32, "Meg")],
}


def read(data):
    warnings = []
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return list(read_stream(stream, "x", warnings.append, None)), " ".join(warnings)


def problem(data):
    with pytest.raises(primero.NotationError) as caught:
        read(data)
    return caught.value.problems[0]


def zipped(members):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def word(body, **parts):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {space}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def run(text, looks=""):
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraphs(*lines):
    return "".join(f"<w:p>{line if line.startswith('<') else run(line)}</w:p>" for line in lines)


def table(*rows):
    cells = (
        "".join(f"<w:tc>{paragraphs(*cell.split('/'))}</w:tc>" for cell in row) for row in rows
    )
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def workbook(change=lambda sheet: None):
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["Players", "Anna", "Bruno"], ["Player", "Action", "Amount", "Details"],
        ["Anna", "bids", 5.0, "numerus 40"], ["Bruno", "stakes"],
        ["Anna", "shows", None, "Qc As 7h 4d"], ["Anna", "collects"],
    ):  # fmt: skip
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def mail(body, html=None, attached=None, **options):
    message = EmailMessage()
    message["From"], message["Date"] = "Dario <d@example.org>", "Tue, 6 Jan 2026 09:00:00 +0100"
    message.set_content(body, **options)
    if html:
        message.add_alternative(html, subtype="html")
    for name, data in (attached or {}).items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return bytes(message)


@pytest.mark.parametrize("name", sorted({path.name for path in AWKWARD.iterdir()} - {"README.md"}))
def test_an_awkward_file_gives_its_answer(name):
    data, expected = (AWKWARD / name).read_bytes(), ANSWERS.get(name, [("clean", 10, "Anna")])
    if isinstance(expected, str):
        assert re.search(expected, str(problem(data)))
    else:
        audits = map(primero.audit, read(data)[0])
        assert [(one.verdict, one.pot, *one.winners) for one in audits] == expected


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("turn-as-heading.md", ":3: skipped the heading"),
        ("mail-with-quote.txt", ":8: skipped this hand"),
        ("struck-and-hidden-lines.docx", "left out 'Bruno folds'"),
        ("footnote-mark.docx", "left out '1' at line 2"),
        ("quoted-reply.txt", ":3: skipped 'Anna bids"),
    ],
)
def test_play_is_never_left_out_in_silence(name, says):
    assert says in read((AWKWARD / name).read_bytes())[1]


@pytest.mark.parametrize(
    "looks", ["<w:dstrike/>", "<w:vanish/>", '<w:strike w:val="0"/><w:dstrike w:val="1"/>', '<w:rStyle w:val="Gone"/>']
)  # fmt: skip
def test_word_leaves_out_what_its_reader_does_not_see(looks):
    bid = run("Anna bids ") + run("3", looks) + run("5 on numerus 40", '<w:vanish w:val="0"/>')
    styles = '<w:style w:type="character" w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>'
    assert read(word(paragraphs(HEAD, bid, *PLAY[1:]), styles=styles))[0] == [CLEAN]


@pytest.mark.parametrize(
    "body",
    [
        table([HEAD + "/" + "/".join(PLAY)]),
        table(["Players", "Anna, Bruno"], *(line.split(" ", 1) for line in PLAY)),
        paragraphs(HEAD, f"<w:del>{run('gone')}</w:del><w:ins>{run(PLAY[0])}</w:ins>", *PLAY[1:]),
        paragraphs(HEAD, *PLAY[:2], run("Anna shows Q") + '<w:r><w:sym w:font="Symbol" w:char="F0A7"/></w:r>' + run(" As 7h 4d"), PLAY[3]),
    ],
    ids=["framed", "no headings", "tracked", "symbol"],
)  # fmt: skip
def test_other_word_documents(body):
    assert read(word(body))[0] == [CLEAN]


def test_a_blank_name_in_a_table_without_headings_is_refused():
    assert (
        "not seated" in problem(word(paragraphs(HEAD, *PLAY[:3]) + table(["", "collects"]))).message
    )


def test_play_in_a_footer_is_named():
    assert (
        "'Bruno folds'" in read(word(paragraphs(HEAD, *PLAY), footer1=paragraphs("Bruno folds")))[1]
    )


@pytest.mark.parametrize(
    "last",
    [
        run("Anna ") + f"<w:dir>{run('collects')}</w:dir>",
        run("Anna") + "<w:r><w:ptab/></w:r>" + run("collects"),
        run("# the end") + '<w:r><w:br w:type="page"/></w:r>' + run("Anna collects"),
        run("Anna collects") + f"<w:del>{run(' 14')}</w:del>",
    ],
)
def test_word_reads_what_mammoth_would_drop(last):
    assert read(word(paragraphs(HEAD, *PLAY[:-1], last)))[0] == [CLEAN]


@pytest.mark.parametrize(
    "amount",
    [
        '<m:oMath xmlns:m="m"><m:r><m:t>14</m:t></m:r></m:oMath>',
        f"<w:ruby><w:rubyBase>{run('14')}</w:rubyBase></w:ruby>",
        '<w:r><w:sym w:font="Unknown" w:char="0034"/></w:r>',
        "<w:altChunk/>",
        '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f"<mc:Choice>{run('14')}</mc:Choice></mc:AlternateContent>",
    ],
)
def test_word_refuses_text_that_it_cannot_read_and_names_the_paragraph(amount):
    document = word(paragraphs(HEAD, *PLAY[:-1], run("Anna collects ") + amount))
    assert problem(document).message.startswith("Paragraph 5 ('Anna collects")


def rewritten(data, old, new, **more):
    with ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()} | more)


def with_cell(place, value):
    return workbook(lambda sheet: sheet.__setitem__(place, value))


@pytest.mark.parametrize(
    "formula",
    [
        '<f t="shared" si="0"/>',
        '<f t="array" ref="C6">7+7</f><v/>',
        "<f>7+7</f><v>0</v>",  # As a program that works nothing out stores it.
    ],
)
def test_a_formula_with_no_result_is_refused(formula):
    data = rewritten(with_cell("C6", 777), "<v>777</v>", formula)
    assert "cell C6 has no value" in problem(data).message


def test_a_formula_that_gives_no_text_is_a_blank():
    data = rewritten(with_cell("C6", 777), 't="n"><v>777</v>', 't="str"><f>""</f><v></v>')
    assert read(data)[0] == [CLEAN]


def test_an_error_in_a_cell_is_no_comment():
    assert problem(with_cell("A4", "#REF!")).line == 4


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (
            lambda: rewritten(
                workbook(),
                "schemas.openxmlformats.org/spreadsheetml/2006/main",
                "purl.oclc.org/ooxml/spreadsheetml/main",
            ),
            "Strict Open XML",
        ),
        (lambda: zipped({"xl/workbook.bin": ""}), "binary workbook"),
        (lambda: zipped({"META-INF/manifest.xml": "", "content.xml": ""}), "OpenDocument"),
        (lambda: rewritten(workbook(), "worksheets/sheet1.xml", "worksheets/gone.xml"), "missing"),
        (lambda: with_cell("A1048576", "x"), "Cell A1048576 of 'Sheet' is too far out"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_as_what_it_is(data, says):
    assert says in problem(data()).message


def test_play_in_a_workbooks_text_box_is_named():
    box = {"xl/drawings/drawing9.xml": "<a:p><a:t>Bruno folds</a:t></a:p>"}
    assert "left out 'Bruno folds'" in read(rewritten(workbook(), "Anna", "Anna", **box))[1]


def with_row(place, *cells):
    def change(sheet):
        sheet.insert_rows(place)
        for column, value in enumerate(cells, 1):
            sheet.cell(place, column, value)

    return workbook(change)


@pytest.mark.parametrize(
    "row",
    [
        (7, "Total", None, 10),
        (7, None, "TOTALS:", 10),
        (7, "Grand total 10"),
        (7, "Total for March", None, "=SUM(C3:C6)"),
        (2, "Friday at the Mermaid"),
        (3, "The first hand of the night"),
        (3, None, "Opening play"),
    ],
)
def test_a_sum_or_a_title_in_a_sheet_is_skipped_and_named(row):
    hands, warnings = read(with_row(*row))
    assert (hands, "skipped the" in warnings) == ([CLEAN], True)


@pytest.mark.parametrize("row", [(3, "Anna psses"), (3, "Dario folds"), (4, "Later that night")])
def test_a_row_that_may_be_play_is_no_title(row):
    assert problem(with_row(*row)).line == row[0]


def struck_digit(sheet):
    sheet["C3"] = CellRichText(TextBlock(InlineFont(strike=True), "3"), "5")


@pytest.mark.parametrize(
    "change",
    [
        struck_digit,
        lambda sheet: sheet.merge_cells("A5:A6"),
        lambda sheet: sheet.parent.create_sheet("Totals").append(["Anna", 5]),
        lambda sheet: setattr(sheet["XFD1048576"], "number_format", "0.0"),
    ],
)
def test_a_workbook(change):
    assert read(workbook(change))[0] == [CLEAN]


def test_an_error_in_a_second_sheet_names_the_sheet_and_its_row():
    found = problem(
        workbook(lambda sheet: sheet.parent.create_sheet("More").append(["Dario", "folds"]))
    )
    assert (found.source, found.line) == ("x[More]", 1)


@pytest.mark.parametrize(
    "data",
    [
        mail(f"Hello all,\n\n{TEXT}\n\nBest regards,\nDario", cte="base64", charset="utf-16"),
        mail(TEXT.replace("bids 5", "bids 35"), html=TEXT.replace("\n", "<br>").replace("bids 5", "bids <s>3</s>5")),
        mail(TEXT.replace("on numerus", "on \nnumerus"), params={"format": "flowed"}),
        mail("See you at 8", attached={"hand.xlsx": workbook(), "me.jpg": b"\xff\xd8\xff"}),
        mail(TEXT, attached={"hand.txt": TEXT.encode()}),
        zipped({"WhatsApp Chat with Cards.txt": TEXT, "IMG-1.jpg": "x", "__MACOSX/._a.txt": "x"}),
        TEXT.replace("bids 5", "bids ~~3~~5"),
        f"{TEXT}\n> {PLAY[1]}",
        f"{HEAD}\n" + "\n".join(line.replace(" ", " — Today at 20:14\n", 1) for line in PLAY),
        f"{HEAD}\n" + "\n".join(line.replace(" ", " [8:14 PM]\n", 1) for line in PLAY),
        f"{HEAD}\n" + "\n".join(line.replace("Bruno ", "Anna, [5/1/2026 20:14]\n[Forwarded from Bruno]\n") for line in PLAY),
    ],
    ids=range(11),
)  # fmt: skip
def test_other_sources(data):
    assert read(data)[0] == [CLEAN]


def test_a_corrected_hand_above_its_quoted_original_is_warned_of():
    quoted = "\n".join(f"> {line}" for line in TEXT.replace("stakes", "stakes 4").splitlines())
    hands, warnings = read(f"{TEXT}\n{quoted}")
    assert (len(hands), "both counted" in warnings) == (2, True)


def test_a_nameless_line_in_a_chat_goes_to_nobody():
    chat = f"{HEAD}\n[20:14] Anna: bids 5 on numerus 40\n[20:15] Bruno: I stake\n[20:16] collects"
    assert "names no player" in problem(chat).message


def test_what_a_comma_cuts_from_a_note_stays_in_the_note():
    (hand,), _ = read(f"{HEAD}\nPlayer,Action,Note\nAnna,passes,late, 4")
    assert primero.write([hand]).endswith("Anna passes\nNote: late, 4\n")


def test_a_hand_that_begins_after_midnight_has_the_new_date():
    more = "2026-01-06 00:05,Bruno,folds,,,\n"
    sheet = (AWKWARD / "midnight.csv").read_text().replace("06 00:0", "05 23:5") + more
    assert [hand.id for hand in read(sheet)[0]] == ["2026-01-05/1", "2026-01-06/1"]


@pytest.mark.parametrize(
    "line",
    [
        "\u200e[05/01/2026, 20:14:05] \u202aAnna\u202c: bids lots on numerus 40",
        "1/5/26, 8:14\u202fPM - Anna: I bid lots on numerus 40",
        "[20:14] Dario: Anna passes. Bruno bids lots on numerus 40",
        "Details,Step,Amount,Player,Action\nnumerus 40,1,lots,Anna,bids",
    ],
)
def test_an_error_points_at_its_word_as_written(line):
    found = problem(f"{HEAD}\n{line}")
    assert (found.text, found.column - 1) == (line.split("\n")[-1], found.text.index("lots"))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (word(" " * (20 << 20)), "limit of 20 MB"),
        (zipped({"_chat.txt": "\n" * (21 << 20)}), "limit of 20 MB"),
        (word(paragraphs("-," * 100_000)), "limit of 10,000"),
        (word("<w:p>"), "damaged"),
        (workbook()[:-30], "damaged"),
        (workbook(lambda sheet: sheet.cell(3, 3, "=2+3")), "C3 has no value"),
        (workbook(lambda sheet: sheet.merged_cells.ranges.add(type(sheet.merged_cells)("A9:XFD99").sorted()[0])), "200,000 cells"),
        (zipped({"content.xml": "<a/>"}), "Save it as .docx"),
        (b"%PDF-1.7", "a PDF. Type or paste"),
        (b"<!DOCTYPE html>", "a web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_what_cannot_be_read_is_refused_with_advice(data, says):
    assert says in problem(data).message


class Trickle(io.BytesIO):
    def read1(self, _):
        return super().read1(3)


@settings(max_examples=examples(150))
@given(
    st.lists(st.text("aé Ж李שׂ♣🂡😀—’1", min_size=1, max_size=12), min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-16", "utf-32"]),
    st.sampled_from([io.BytesIO, Trickle]),
)
def test_text_decodes_to_itself_however_it_arrives(ends, encoding, source):
    lines = [f"Note: {end}" for end in ends]
    assert list(decode_lines(source("\r\n".join(lines).encode(encoding)), print)) == lines


@settings(max_examples=examples(100))
@given(st.sampled_from(["merged-name.docx", "workbook.xlsx"]), st.data())
def test_a_document_with_damaged_markup_gives_hands_or_an_error(name, data):
    with ZipFile(AWKWARD / name) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    member = data.draw(st.sampled_from(sorted(members)))
    at, cut = data.draw(st.integers(0, len(members[member]))), data.draw(st.integers(0, 40))
    members[member] = members[member][:at] + members[member][at + cut :]
    try:
        assert read(zipped(members))[0]
    except primero.NotationError as error:
        assert error.problems
