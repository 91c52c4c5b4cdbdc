"""Files as people save them give the clean result, or a message that names the cause."""

import csv
import io
import json
import zipfile
from unittest.mock import Mock

import openpyxl
import pytest

from llmeval_lite import read_results, report
from llmeval_lite.results.reading import load, table

HEADER = ["id", "run", "text", "gold", "pred"]
ROWS = [
    [1, 1, 'two\nlines, "quoted"; here', "None", "None"],
    [1, 2, 'two\nlines, "quoted"; here', "None", "NA"],
    [2, 1, "plain", "null", ""],
    [2, 2, "plain", "null", "null"],
    [3, 1, "numbers", 1, 1.0],
    [3, 2, "numbers", 1.0, 1],
]
EXPECTED = ["None", "null", "1"], [["None", "NA"], ["", "null"], ["1", "1"]]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | options).writerows(rows)
    return text.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


CLEAN = as_csv([HEADER, *ROWS])
SAVED = {
    "clean.csv": CLEAN.encode(),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.txt": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "tabs.tsv": as_csv([HEADER, *ROWS], delimiter="\t").encode(),
    "semicolons.csv": as_csv([HEADER, *ROWS], delimiter=";").encode(),
    "bars.txt": as_csv([HEADER, *ROWS], delimiter="|").encode(),
    "sep.csv": ("sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";")).encode(),
    "crlf.csv": as_csv([HEADER, *ROWS], lineterminator="\r\n").encode(),
    "title.csv": ("Results, May\n\n" + CLEAN).encode(),
    "blanks.csv": as_csv([HEADER, [], *ROWS[:3], [""] * 5, *ROWS[3:], []]).encode(),
    "index.csv": as_csv([["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))]).encode(),
    "names.CSV": as_csv([["Item ID", " EPOCH", "Text", "Y True", "y-pred "], *ROWS]).encode(),
    "lines.jsonl": "\n".join(json.dumps(dict(zip(HEADER, r, strict=True))) for r in ROWS).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_forms(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    results = read_results(tmp_path / name)
    assert (results.gold, results.predictions) == EXPECTED
    assert results.texts[0] == ROWS[0][2]


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp949", ["환불", "배송"]),
        ("cp949", ["긍정", "부정"]),
        ("cp949", ["예", "아니요"]),
        ("cp949", ["예", "billing"]),
        ("cp949", ["환불 요청", "billing"]),
        ("cp949", ["똠양꿍 배송이 늦어요", "환불해 주세요"]),
        ("cp1252", ["négatif", "positif"]),
        ("cp1252", ["Rückgabe", "Größe"]),
        ("cp1252", ["Äpfel", "Änderung"]),
        ("cp1252", ["it’s", "Àvis"]),
        ("cp1252", ["reclamação", "informações"]),
        ("cp1252", ["sí", "reclamación"]),
        ("cp1252", ["won’t", "€5"]),
        ("utf-8", ["환불", "négatif"]),
        ("utf-8", ["sécurité", "Luvonué"]),
        ("utf-8", ["é", "e"]),
        ("utf-8", ["$x^{2}_{i}+\\frac{1}{2}$", "{{+-+}}"]),
        ("utf-8", ["🙂", "∑≥"]),
        ("utf-16", ["환불", "배송"]),
    ],
)
@pytest.mark.parametrize("copies", [1, 40])
def test_encodings(tmp_path, encoding, labels, copies):
    path = tmp_path / "a.csv"
    path.write_bytes(as_csv([["gold", "pred"], *[labels, labels[::-1]] * copies]).encode(encoding))
    assert read_results(path).gold == read_results(path, encoding=encoding).gold == labels * copies


@pytest.mark.parametrize("last", ["plain", "négatif", "환불", "2×3"])
def test_a_long_file_whose_only_accent_comes_last(tmp_path, last):
    (path := tmp_path / "a.csv").write_bytes(
        ("gold,pred\n" + "a,b\n" * 9_000 + f"{last},a").encode()
    )
    results = read_results(path)
    assert results.gold[-1] == last


def test_a_stray_cell_is_refused_before_the_sheet_is_loaded(tmp_path, monkeypatch):
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", data=[HEADER, *ROWS]))
    book["data"]["CV900000"].number_format = "0.0"  # formatted, and empty
    book.save(path)
    assert len(read_results(path).items) == 3
    book["data"]["CV900000"] = "stray"
    book.save(path)
    monkeypatch.setattr("python_calamine.CalamineWorkbook", Mock(from_filelike=pytest.fail))
    with pytest.raises(ValueError, match="900,000 rows and 100 columns.*stray cells"):
        read_results(path)


def test_workbooks(tmp_path):
    path = workbook(tmp_path / "a.xlsx", notes=[["read me"]], data=[["Title"], [], HEADER, *ROWS])
    results = read_results(path)
    assert (results.gold, results.predictions) == EXPECTED
    workbook(path, old=[HEADER, *ROWS[:2]], new=[HEADER, *ROWS])
    with pytest.raises(ValueError, match="sheet='old'"):
        read_results(path)
    assert len(read_results(path, sheet="new").items) == 3


def test_a_folder_has_a_file_a_run_in_natural_order(tmp_path):
    (tmp_path / "run10.csv").write_text("id,gold,pred\n2,b,y\n1,a,x\n")
    (tmp_path / "run2.csv").write_text("id,gold,pred\n1,a,a\n2,b,b\n")
    (tmp_path / ".hidden.csv").write_text("junk")
    assert read_results(tmp_path).predictions == [["a", "x"], ["b", "y"]]


def test_arguments_override_usual_names(tmp_path):
    (path := tmp_path / "a.csv").write_text("gold,Team,pred,Said\nx,a,x,Answer: a\n")
    results = read_results(path, gold="team", reply="Said")
    assert (results.gold, results.replies, results.predictions) == (["a"], [["Answer: a"]], None)


def test_one_number_or_text_in_several_forms():
    gold = ["2", "2.0", "2,00", "2E+00", "2.000000000000000000e+00", "2e3", "2.000"]
    results = read_results({"gold": gold, "pred": gold, "text": ["e\u0301"] * len(gold)})
    assert results.gold == [*"22222", "2e3", "2.000"] and results.texts[0] == "\u00e9"


@pytest.mark.parametrize("gold", ["a|b", "b | a", '["a", "b"]', "['b', 'a']", ["a", "b"]])
def test_label_sets(gold):
    rows = [{"gold": gold, "pred": "a|b"}, {"gold": "a", "pred": ""}]
    found = report(read_results(rows)).to_dict()
    assert (found["accuracy"], found["hamming_loss"], found["unparsed"]) == (0.5, 0.25, 0)


BAD_FILES = [
    ("a.csv", "a,b\n1,2\n", "(?s)columns found are: 'a', 'b'.*gold=.*prediction="),
    ("a.csv", "gold,target,pred\n1,2,3\n", "'gold', 'target'.*'pred'"),
    ("a.csv", "gold,x\n1,2\n", "model's output"),
    ("a.csv", "run,gold,pred\n1,a,a\n2,a,a\n", "item="),
    ("a.csv", "id,gold,pred\n1,a,a\n2,,a\n", "row 3: item '2' has no gold"),
    ("a.csv", "id,gold,pred\n1,a,a\n,a,a\n", "row 3: 'id' is empty"),
    ("a.csv", "id,gold,pred\n1,a,a\n1,a,b\n", "row 3: item '1' is also in an earlier row"),
    ("a.csv", "id,run,gold,pred\n1,1,a,a\n1,2,b,a\n", "row 3: item '1' has gold 'b'.*row 2"),
    ("a.csv", "id,run,gold,pred\n1,1,a,a\n2,1,a,a\n1,2,a,a\n", r"(?s)item '2'.*runs=\['1'\]"),
    ("a.csv", "gold,pred\na,well, b\n", "row 2 has 3 cells"),
    ("a.csv", "id,gold,pred\n1,a\n", "row 2 has 2 cells"),
    ("a.csv", 'gold,pred\na,"b\na,a\n', "row 2: a quotation mark"),
    ("a.csv", "gold,pred\n", "no rows"),
    ("a.csv", "", "is empty"),
    ("a.jsonl", '{"gold": 1, "pred": 1}\n{"gold": 1\n', "row 2 is not JSON"),
    ("a.jsonl", '{"gold": 1, "pred": 1}\n{"gold": 1}\n', "row 2 has no 'pred'"),
    (
        "a.jsonl",
        '{"gold": 1, "pred": 1}\n{"gold": 1, "pred": 1, "run": 2}\n',
        "row 1 has no 'run'",
    ),
    ("a.xlsx", "gold,pred\n", "not a workbook"),
    ("a.json", "[]", "is empty"),
]


@pytest.mark.parametrize(("name", "text", "message"), BAD_FILES)
def test_refusals_name_the_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=message):
        read_results(tmp_path / name)


def test_size_limits(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(load.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        read_results(tmp_path / "big.csv")

    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "gold", "stray"
    book.save(tmp_path / "sprawl.xlsx")
    with pytest.raises(ValueError, match="stray cells"):
        read_results(tmp_path / "sprawl.xlsx")

    monkeypatch.setattr(load, "MAX_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 200_000)
    with pytest.raises(ValueError, match="unpacked"):
        read_results(tmp_path / "packed.xlsx")

    monkeypatch.setattr(table, "MAX_ROWS", 2)
    with pytest.raises(ValueError, match="over 2 rows"):
        read_results([{"gold": 1, "pred": 1}] * 3)
