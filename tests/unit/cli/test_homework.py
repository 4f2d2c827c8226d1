import base64
import csv
import io
import re
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest
from PIL import Image

import astarlab as al
from astarlab.formats.class_list import read_class
from astarlab.formats.text.source import Source
from support.command import astarlab

NAMES = ["Ada Lovelace", "=cmd()", "<script>x&y</script>", "{1:SA:=x} 李", "Ada Lovelace"]
FILES = {"sheets.html", "keys.html", "answers.csv", "moodle.xml"}


def homework(tmp_path, names=NAMES, *flags, folder="out"):
    (file := tmp_path / "class.csv").write_text("\n".join(["Name", *names]), "utf-8")
    outcome = astarlab("homework", file, tmp_path / folder, "--seed", "secret words", *flags)
    return outcome, {
        path.name: path.read_text("utf-8-sig") for path in (tmp_path / folder).glob("*")
    }


def body(html):
    return ElementTree.fromstring(html[html.index("<body>") : html.index("</html>")])


def test_each_answer_is_that_of_the_graph_on_the_students_sheet(tmp_path):
    outcome, files = homework(tmp_path, NAMES, "--trap", "greedy", "--steps", 7)
    assert (outcome.status, files.keys()) == (0, FILES)
    sheets, answers = (
        list(body(files["sheets.html"])),
        list(csv.DictReader(io.StringIO(files["answers.csv"]))),
    )
    questions = ElementTree.fromstring(files["moodle.xml"].encode()).findall(
        "question[@type='cloze']"
    )
    labels = [*NAMES[:-1], "Ada Lovelace (2)"]
    assert [sheet.find("p/span/b").text for sheet in sheets] == labels
    assert [question.find("name/text").text for question in questions] == labels
    assert answers[1]["name"] == "'=cmd()" and len({row["f"] for row in answers}) == len(NAMES)
    for sheet, row, question in zip(sheets, answers, questions, strict=True):
        network = nx.Graph()
        for node, listed in re.findall(r"(\w): ([^·]*)", sheet.find(".//small").text):
            network.add_weighted_edges_from(
                (node, b, int(c)) for b, c in re.findall(r"(\w) \((\d+)", listed)
            )
        h = {each.find("dt").text: int(each.find("dd").text) for each in sheet.findall(".//dl/div")}
        g = nx.single_source_dijkstra_path_length(network, "S")
        order = sorted(
            (node for node in g if g[node] + h[node] <= g["G"]), key=lambda n: g[n] + h[n]
        )
        assert (row["expanded"].split(), len(order)) == (order, 7)
        assert (row["path"].split(), int(row["cost"])) == (
            nx.dijkstra_path(network, "S", "G"),
            g["G"],
        )
        text = question.find("questiontext/text").text
        assert re.findall(r"\{1:MULTICHOICE:[^}]*=(\w)", text) == order
        numbers = re.findall(r"\{1:NUMERICAL:=(\d+):0\}", text)
        assert numbers == [*row["f"].split(), row["cost"]] and text.count("{") == 16
        picture = question.find("questiontext/file")
        assert f'src="@@PLUGINFILE@@/{picture.get("name")}"' in text
        assert Image.open(io.BytesIO(base64.b64decode(picture.text))).width == 700
    assert not re.search(r'secret words|seed|href|<script|class="path|Answer', files["sheets.html"])
    assert "'--seed=secret words'" in "".join(body(files["keys.html"]).itertext())


def test_a_students_exercise_depends_on_the_secret_and_not_on_the_class(tmp_path):
    def row_of_ada(folder, names, *flags):
        lines = homework(tmp_path, names, *flags, folder=folder)[1]["answers.csv"].splitlines()
        return next(line for line in lines if line.startswith("Ada"))

    alone = row_of_ada("a", ["Ada"])
    assert alone == row_of_ada("b", ["Bo", "Ada"]) != row_of_ada("c", ["Ada"], "--seed", "other")


def test_no_file_is_replaced_or_added_without_force(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "moodle.xml").write_text("mine")
    outcome, files = homework(tmp_path)
    assert (outcome.status, files) == (2, {"moodle.xml": "mine"}) and "--force" in outcome.err
    assert homework(tmp_path, NAMES, "--force", "--steps", 99)[1] == files
    assert homework(tmp_path, NAMES, "--force")[1].keys() == FILES


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Ada L\r\n\r\nBo, Jr\r\nCy\r\n", ["Ada L", "Bo, Jr", "Cy"]),
        ('\ufeffName\n"Doe, Jo"\n#1 Fan\n', ["Doe, Jo", "#1 Fan"]),
        ("Name\nDoe, Jo\nRoe, Al\n", ["Doe, Jo", "Roe, Al"]),
        ("Class 7b;;\n;;\nNr;Name;Vorname\n1;Müller;Jo\n;;\n", ["Jo Müller"]),
        (
            "First name,Last name,ID number,Email address\nJo,Doe,,j@x\nJo,Doe,7,k@x",
            ["Jo Doe (j@x)", "Jo Doe (7)"],
        ),
        (
            'Student,ID,Quiz\n,,Manual\n  Points Possible,,5\n"Doe, Jo",12\n"Student, Test",9',
            ["Doe, Jo (12)"],
        ),
        ("No.,Student Name,Student No\n1,Jo,1001", ["Jo (1001)"]),
        ("Nom de famille;Prénom;N° étudiant\nDupont;Marie;7", ["Marie Dupont (7)"]),
        ("sep=;\n# Exported today\nName;ID\nJo;7.0", ["Jo (7)"]),
        ("Jo\tDoe\nJo\tDoe\nJo\tDoe", ["Jo Doe", "Jo Doe (2)", "Jo Doe (3)"]),
    ],
)
def test_class_lists_as_they_are_saved(text, labels):
    assert [student.label for student in read_class(Source("a.csv", text.encode()))] == labels


def test_a_workbook_is_a_class_list():
    book = openpyxl.Workbook()
    for row in (["Surname", "First name", "Student ID"], ["Doe", "Jo", 1001]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    assert read_class(Source("a.xlsx", file.getvalue())) == [("Jo Doe", "1001")]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"Name\n", "0 names"),
        (b"1,Jo,80\n2,Al,75", "which column holds the names"),
        (b"Nazwisko,First name\nKot,Jo", "which column holds the last names"),
        (b"Name,ID\nJo,1\n,2", "line 3: there is no name"),
        ("Name\nMüller".encode("cp1252"), "encoding"),
    ],
)
def test_a_list_that_is_not_clear_gets_a_message(data, says):
    with pytest.raises(al.AstarlabError, match=says):
        read_class(Source("a.csv", data))
