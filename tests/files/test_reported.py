"""Files that users really bring, each with its right result."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from openpyxl.chart import BarChart

import decisiontree as dt
from tests.support import INPUTS, WEATHER, root_name

REPORTED = INPUTS / "reported"
SKY = [("sun", "low", "yes"), ("sun", "high", "yes"), ("rain", "low", "no"), ("rain", "high", "no")]
BODY = "sun,low,yes\nsun,high,yes\nrain,low,no\nrain,high,no\n"


def reported(name, **options):
    return dt.read(REPORTED / name, **options)


def rows(objects):
    return [tuple(record.values()) for record in objects.records()]


@pytest.fixture
def read(tmp_path):
    def of_text(text, name="t.csv", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return dt.read(tmp_path / name, **options)

    return of_text


@pytest.mark.parametrize("name", ["markdown.txt", "orange.tab", "spaces.txt", "header.data"])
def test_other_layouts_of_one_table(name):
    objects = reported(name)
    assert (*objects.names, objects.target.name) == ("sky", "wind", "go")
    assert sorted(rows(objects)) == sorted(SKY)


def named(separator, quote=""):
    lines = [("sky", "wind", "go"), *((str(n), *row) for n, row in enumerate(SKY, 1))]
    return "".join(separator.join(quote + c + quote for c in line) + "\n" for line in lines)


LAYOUTS = {
    "comments above": "# the weather, by day, from our roof, in May\n#\n% more\nsky,wind,go\n"
    + BODY,
    "a comment as wide as the table": "# sky, wind, and whether we went\nsky,wind,go\n" + BODY,
    "comments among the rows": "sky,wind,go\n# dry, warm, bright\n"
    + BODY.replace("rain,low", "// wet\n#note,,\nrain,low")
    + "# the end\n",
    "a fence": "```csv\nsky,wind,go\n" + BODY + "...,...,...\nSky,Wind,Go\n```\n",
    "a ruler in each cell": "sky,wind,go\n---,----,--\n" + BODY + "=========\n",
    "a boxed table": "+---+---+---+\n| sky | wind | go |\n+===+===+===+\n"
    + "".join(f"| {' | '.join(row)} |\n+---+---+---+\n" for row in SKY),
    "aligned Markdown": "sky|wind|go\n:-|:-:|-:\n" + BODY.replace(",", "|"),
    "short Markdown": "|sky|wind|go|\n|-|-|-|\n" + "".join(f"|{'|'.join(r)}|\n" for r in SKY),
    "aligned with spaces": "sky   wind  go \n----  ----  ---\n" + BODY.replace(",", "   "),
    "R's write.table": named(" ", '"'),
    "R's write.table with commas": named(",", '"'),
    "R's write.table with tabs": named("\t"),
    "R's print": "   " + named("  "),
    "R's write.csv": '"",' + named(",", '"'),
    "Orange, without roles": "sky\twind\tgo\ndiscrete\td\td\n\t\t\n" + BODY.replace(",", "\t"),
    "Orange, with the class first": "go\tsky\twind\tnote\nd\tsun rain\td\ts\nclass\t\t\tmeta\n"
    + "".join(f"{go}\t{sky}\t{wind}\thello\n" for sky, wind, go in SKY),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_lines_that_are_not_objects(read, layout):
    objects = read(LAYOUTS[layout])
    assert (*objects.names, objects.target.name) == ("sky", "wind", "go")
    assert rows(objects) == SKY


def test_marks_that_are_values_stay(read):
    assert rows(read("colour,ok\n#f00,y\nblue,n\n#0f0,y\nblue,n\n"))[2] == ("#0f0", "y")
    assert rows(read("a,b,c\n+,+,+\n-,-,-\n+,-,+\n"))[1] == ("-", "-", "-")
    assert rows(read("a,b\nd,c\nc,c\nd,d\nc,d\n"))[0] == ("d", "c")
    assert len(read("a,b,c\n+,+,+\n+,---,+\n+,-,-\n")) == 3
    assert rows(read("item,ok\nsalt,y\n% fat,n\nsugar,n\nsalt,y\n"))[1] == ("% fat", "n")
    assert read("# of legs,kind\n4,dog\n2,hen\n4,dog\n").names == ("# of legs",)


def test_a_row_that_is_commented_out_gets_a_question(read):
    with pytest.raises(dt.InputError, match=r"line 2: '#sun' .* looks like a comment"):
        read("sky,wind,go\n#sun,low,no\n" + BODY)


def test_na_is_unknown_where_r_wrote_it_and_is_remarked_on_elsewhere(read):
    assert rows(read('"a","c"\n"x","p"\nNA,"q"\n"y","p"\n'))[1] == (None, "q")
    plain = read("a,c\nEU,p\nNA,q\nEU,p\n")
    assert rows(plain)[1] == ("NA", "q")
    assert "--unknown NA" in plain.notices[0]


@pytest.mark.parametrize("word", ["NaN", "nan", "NA", "n/a"])
def test_not_a_number_among_numbers_is_unknown(read, word):
    assert rows(read(f"x,c\n1.5,p\n{word},q\n2,p\n")) == [(1.5, "p"), (None, "q"), (2, "p")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("zero-formulas.xlsx", "formula in B2 has never been calculated"),
        ("strict.xlsx", "ordinary Excel workbook"),
        ("side-notes.xlsx", "cell E2"),
        ("c50.data", "C5.0's format"),
        ("class-first.csv", "there is a column called 'class'.*--class"),
    ],
)
def test_a_file_that_we_cannot_read_names_the_cause(name, message):
    with pytest.raises(dt.InputError, match=message):
        reported(name)


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_true_number_is_never_read_again_as_text(decimal):
    assert dt.grow(reported("thousandfold.xlsx", decimal=decimal)).test.threshold == 5.1225
    records = [{"v": 1.234, "c": "a"}, {"v": "3,5", "c": "b"}]
    for objects in dt.from_records(records, "c"), dt.from_frame(pd.DataFrame(records), "c"):
        assert objects.column("v").tolist() == [1.234, 3.5]


def test_workbooks_with_oddities():
    assert reported("carriage-return.xlsx").attributes[0].values == ("sun", "rain")
    assert len(reported("far-column.xlsx")) == 10


def test_a_formula_whose_result_is_truly_zero_is_read(tmp_path):
    source = zipfile.ZipFile(REPORTED / "zero-formulas.xlsx")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as saved_again:
        for name in source.namelist():
            saved_again.writestr(name, source.read(name).replace(b'fullCalcOnLoad="1"', b""))
    (tmp_path / "t.xlsx").write_bytes(content.getvalue())
    assert not dt.read(tmp_path / "t.xlsx").cells[1].any()


def test_a_chart_sheet_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    for row in [("sky", "wind", "go"), *SKY]:
        book.active.append(row)
    book.create_chartsheet("Chart", 0).add_chart(BarChart())
    book.save(tmp_path / "t.xlsx")
    assert rows(dt.read(tmp_path / "t.xlsx")) == SKY
    with pytest.raises(dt.InputError, match="'Chart' is a chart"):
        dt.read(tmp_path / "t.xlsx", sheet="Chart")


def test_arff_as_weka_reads_it(read):
    assert rows(reported("nan.arff")) == [("x", None, "p"), ("y", 2, "q")]
    assert reported("no-break-space.arff").attributes[0].values == ("a\xa0b", "y")
    assert reported("octal.arff").attributes[0].values == ("café", "y")
    weighted = "@relation r\n@attribute a {x,y} {0.5}\n@attribute n real\n@attribute c {p}\n@data\n"
    objects = read(weighted + "y,2.5f,p\n\x1a", "t.arff")
    assert objects.attributes[0].values == ("x", "y")
    assert rows(objects) == [("y", 2.5, "p")]
    assert rows(read(weighted.strip() + " x,0x1p3,p\n", "t.arff")) == [("x", 8, "p")]


def test_arff_under_any_name(run):
    result = run("evaluate", REPORTED / "arff.train", "--test", REPORTED / "arff.test")
    assert "(4 of 4)" in result.stdout


def test_a_column_that_nearly_names_the_rows_is_set_aside(run):
    objects = reported("ticket.csv")
    assert objects.names == ("sex",)
    assert "Set aside 'ticket': it has 15 different values in 20 rows" in objects.notices[0]
    kept = run("grow", REPORTED / "ticket.csv", "--nominal", "ticket")
    assert "'ticket' has 15 values for 20 objects" in kept.stderr


def test_a_row_number_is_known_by_its_header():
    assert reported("row-number.arff").names == ("sky",)
    assert root_name(dt.learn(reported("row-number.arff", keep="id"))) == "id"
    assert reported("row-number.arff", keep="id").attribute("id").numeric
    with pytest.warns(dt.InputWarning, match="'hours', but it may be a row number"):
        assert root_name(dt.grow(reported("hours.csv", target="result"))) == "hours"


def test_numbers_with_leading_zeros_name_the_way_to_read_them():
    assert "--numeric" in reported("padded.csv").notices[0]
    assert dt.grow(reported("padded.csv", numeric="visits")).test.labels[0] == "<= 2.5"


@pytest.mark.parametrize("last", ["ok ok ok ok", "Al Bo Cy Di"])
def test_an_unlikely_class_is_remarked_on(read, last):
    lines = (f"{','.join(row)},{word}\n" for row, word in zip(SKY, last.split()))
    text = "sky,wind,go,note\n" + "".join(lines)
    assert "unlikely to be the class. You can name another with --class" in read(text).notices[0]
    assert not read(text, target="note").notices


@pytest.mark.parametrize("mark", ["-999", "-999.0", -999])
def test_a_mark_for_unknown_works_in_every_reader(read, mark):
    wanted = [1.5, 2.5, 3.5, None, 2.5]
    frame = pd.DataFrame({"x": [1.5, 2.5, 3.5, -999, 2.5], "y": list("aabba")})
    for objects in (
        reported("marker.arff", unknown=[mark]),
        read(frame.to_csv(index=False, float_format="%.3f"), unknown=[mark]),
        dt.from_frame(frame, "y", unknown=[mark]),
        dt.from_records(frame.to_dict("records"), "y", unknown=[mark]),
    ):
        assert [x for x, _ in rows(objects)] == wanted
        assert not objects.notices


def test_a_mark_may_differ_in_case_and_one_that_matches_nothing_is_remarked_on(read):
    objects = read("a,c\nx,p\nMissing,q\ny,p\n", unknown=["missing", "-1"])
    assert rows(objects)[1] == (None, "q")
    assert objects.notices == ("No cell holds '-1', so --unknown -1 changed nothing.",)


def test_a_tree_remembers_that_its_numbers_had_a_decimal_comma(run):
    run("grow", REPORTED / "thousands.csv", "-o", "t.json")
    new = REPORTED / "thousands.new.csv"
    assert "--decimal" in run("classify", "t.json", new, status=2).stderr
    assert "--decimal" in run("classify", "t.json", "price=3.500", status=2).stderr
    assert run("classify", "t.json", new, "--decimal", ",").stdout.count(",b\n") == 2


def test_each_row_in_has_a_row_out(run):
    dt.save(dt.grow(WEATHER), "t.json")
    result = run("classify", "t.json", REPORTED / "blank-row.new.csv")
    assert result.stdout.split()[1:] == ["sunny,high,true,N", ",,,", "rain,high,true,N"]
    assert "Line 3 is empty" in result.stderr


def test_objects_without_weight_get_a_message(run):
    assert "every weight is 0" in run("evaluate", REPORTED / "zero-weights.arff", status=2).stderr


def test_fractions_of_objects_are_not_divided_without_end():
    objects = reported("many-unknowns.csv")
    fractional = dt.learn(objects, dt.Method(name="fractional", send=dt.in_proportion))
    assert dt.size(fractional) < 5 * len(objects)
    assert dt.size(dt.learn(objects, dt.SPRINT)) < len(objects)


def test_selection_measures_each_pair_of_columns_once(monkeypatch):
    from decisiontree.study import merits

    tables, real = [], merits._table
    monkeypatch.setattr(merits, "_table", lambda *given: tables.append(1) or real(*given))
    result = dt.select(reported("wide.csv"))
    assert len(tables) <= 100 * (len(result.rounds) + 1)


def test_a_model_remembers_a_number_that_means_unknown(run):
    Path("t.csv").write_text("a,y\n1,P\n2,P\n8,N\n9,N\n9,N\n-999,N\n")
    run("grow", "t.csv", "--unknown", "-999", "-o", "t.json", "-o", "t.py")
    assert run("classify", "t.json", "a=-999").stdout == "N\n"
    assert dt.predict(dt.load("t.json"), pd.DataFrame({"a": [-999, -998]})) == ("N", "P")
    exec(Path("t.py").read_text("utf-8"), program := {})
    assert program["classify"]({"a": -999}) == dt.classify(dt.load("t.json"), {"a": -999}) == "N"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Weather, by day, 1986\n\nsky,wind,go\n" + BODY, "line 3 looks like the header"),
        ("sky,wind,go\nsun,low,no  # odd\n" + BODY, "line 2: .* seems to end in a comment"),
        ("sky,wind,go\n" + BODY + "# sun,low,no\n", "line 6: '# sun' .* like a comment"),
        ("D#sky,D#wind,cD#go\n" + BODY, "Orange's marks"),
    ],
)
def test_a_line_that_may_not_be_an_object_gets_a_question(read, text, message):
    with pytest.raises(dt.InputError, match=message):
        read(text)


def test_what_r_prints_and_resamples(read):
    assert rows(read("  sex   y\n1   m  no\n2 <NA> yes\n3   f  no\n"))[1] == (None, "yes")
    assert read('"","age","y"\n"3",20,"no"\n"17",22,"yes"\n"3.1",20,"no"\n').names == ("age",)


def test_a_workbooks_currencies_are_compared(tmp_path):
    def read(*formats):
        book = openpyxl.Workbook()
        book.active.append(["price", "class"])
        for price, number_format in zip((1.234, -7), formats):
            book.active.append([price, "p"])
            book.active.cell(book.active.max_row, 1).number_format = number_format
        book.save(tmp_path / "t.xlsx")
        return dt.read(tmp_path / "t.xlsx")

    assert read("0.00 [$€-407]", "[$-409]0.00").column("price").tolist() == [1.234, -7]
    with pytest.raises(dt.InputError, match="is not in the unit of"):
        read("0.00 [$€-407]", '"$"0.00')
