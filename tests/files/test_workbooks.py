"""Armies, rosters and monsters in workbooks, which are written here from their formats' specifications."""

import zipfile
from xml.sax.saxutils import escape

import pytest

ARMY = [["Muster of the Marches"], [], ["Unit", "Qty"], ["Archers", 10], ["Pikemen", 5.0], ["Total", 15]]
ROSTER = [
    ["Unit", "Cost", "Move", "Armor", "Health", "Atks", "Dam", "Rate", "Range", "Width", "Align", "Special"],
    ["Łucznicy, Old", 8, '12"', 4, 1, 1, 1, 2, 15, 3, "N", "Shields, Fearless"],
]
MONSTERS = [["Monster", "AC", "HD", "Move", "Damage"], ["Crag Brute", 5, "4+1", '9"', "2d6"], ["Imp", 7, 45293, 6, 1]]
SCHEMAS = "http://schemas.openxmlformats.org"
OFFICE = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(sheets):
    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def relations(kind, targets):
        kind = f"{SCHEMAS}/officeDocument/2006/relationships/{kind}"
        listed = "".join(f'<Relationship Id="r{at}" Type="{kind}" Target="{to}"/>' for at, to in enumerate(targets))
        return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>'

    tabs = "".join(f'<sheet name="{name}" sheetId="{at + 1}" r:id="r{at}"/>' for at, name in enumerate(sheets))
    yield "_rels/.rels", relations("officeDocument", ["xl/workbook.xml"])
    yield "xl/_rels/workbook.xml.rels", relations("worksheet", [f"worksheets/{at}.xml" for at in range(len(sheets))])
    names = f'xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"'
    yield "xl/workbook.xml", f"<workbook {names}><sheets>{tabs}</sheets></workbook>"
    for at, rows in enumerate(sheets.values()):
        data = "".join(
            f'<row r="{line}">{"".join(cell(value, f"{chr(66 + x)}{line}") for x, value in enumerate(row))}</row>'
            for line, row in enumerate(rows, 1)
        )
        yield f"xl/worksheets/{at}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"


def ods(sheets):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    def table(name, rows):
        data = "".join(f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{data}</table:table>'

    names = " ".join(f'xmlns:{each}="{OFFICE}:{each}:1.0"' for each in ("office", "table", "text"))
    body = f"<office:spreadsheet>{''.join(table(*sheet) for sheet in sheets.items())}</office:spreadsheet>"
    yield "mimetype", "application/vnd.oasis.opendocument.spreadsheet"
    yield "META-INF/manifest.xml", "<manifest/>"
    yield "content.xml", f"<office:document-content {names}><office:body>{body}</office:body></office:document-content>"


@pytest.fixture(params=[xlsx, ods])
def book(request, folder):
    def write(**sheets):
        name = f"book.{request.param.__name__}"
        with zipfile.ZipFile(folder / name, "w") as archive:
            for part in request.param(sheets):
                archive.writestr(*part)
        return name

    return write


def test_an_army_behind_a_sheet_of_notes(cli, book):
    army = cli("check", book(Notes=[["Bring dice"]], Army=ARMY), "--json").json
    assert (army["kind"], army["name"], army["figures"], army["points"]) == ("army", "book", 15, 105)


def test_a_roster(cli, book):
    name = book(Types=ROSTER)
    (troops,) = cli("check", name, "--json").json["types"]
    assert (troops["name"], troops["move"], troops["abilities"]) == ("Łucznicy, Old", 12, ["Fearless", "Shields"])
    assert cli("check", "3 Łucznicy, Old", "--roster", name, "--json").json["points"] == 24


def test_monsters_and_a_stat_that_became_a_date(cli, book):
    result = cli("convert", book(Army=ARMY, Monsters=MONSTERS), "--json").json
    assert [(each["name"], each["move"], each["damage"]) for each in result["types"]] == [("Crag Brute", 9, 2)]
    assert (result["skipped"][0]["line"], "looks like a date" in result["skipped"][0]["reason"]) == (3, True)


def test_of_two_armies_one_must_be_named(cli, book):
    name = book(Men=ARMY, Orcs=[["10 Orc Archers"], ["2 Ogres"]], More=ARMY)
    assert f'Name one, as in "{name}#Men"' in cli("check", name).err
    army = cli("check", f"{name}#orcs", "--json").json
    assert (army["name"], army["points"]) == ("orcs", 90)
    assert 'Did you mean "Orcs"' in cli("check", f"{name}#Orks").err


def test_a_damaged_workbook_gets_a_message(cli, book, folder):
    path = folder / book(Army=ARMY)
    path.write_bytes(path.read_bytes()[:200])
    run = cli("check", path)
    assert (run.status, "not a workbook, or it is damaged" in run.err) == (2, True)
