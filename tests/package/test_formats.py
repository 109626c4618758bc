"""MATLAB files, old workbooks, and labels in a file of their own."""

import subprocess
from datetime import date
from pathlib import Path

import numpy as np
import pytest
import xlwt
from scipy.io import savemat

from bayes.files import formats, read_samples
from tests.package.settle import read, readings
from tests.support import program

pytestmark = pytest.mark.usefixtures("run")  # for its folder
X = np.array([[0, 1], [2.25, 7], [1 / 3, 4], [8, 2], [9.5, 6], [7, 3.5]])
Y = [1, 1, 1, 2, 2, 2]
SAME = [(X.tolist(), Y)]


@pytest.mark.parametrize("saved", [{}, {"do_compression": True}, {"format": "4"}])
def test_one_variable_needs_no_name(saved):
    savemat("data.mat", {"D": np.column_stack([X, Y])}, **saved)
    assert read("data.mat") == read("data.mat:D") == SAME


def test_a_variable_for_each_class():
    savemat("data.mat", {"A": X[:3].T, "B": X[3:].T, "T": X[1:].T})
    with pytest.raises(ValueError, match=r"data.mat:A \(2 × 3\), data.mat:B .*:T \(2 × 5\)"):
        read("data.mat")
    words = "1=data.mat:A", "2=data.mat:B", "--test", "data.mat:T"
    found = {given[4:]: sets for given, sets in readings(*words)}
    assert found["--samples-in-columns", "--test-in-columns"] == [*SAME, (X[1:].tolist(), None)]
    assert read("data.mat:A", "data.mat:B", "--samples-in-columns")[0][1] == list("AAABBB")


@pytest.mark.parametrize("samples", [X, X.T])
@pytest.mark.parametrize("shape", [(1, -1), (-1, 1)])
def test_the_number_of_labels_tells_rows_from_columns(samples, shape):
    savemat("d.mat", {"X": samples, "y": np.reshape(Y, shape).astype(float)})
    words = "d.mat:X --label-file d.mat:y --test d.mat:X --test-label-file d.mat:y"
    assert read(*words.split()) == SAME * 2


def test_a_square_matrix_is_not_told_by_its_labels():
    square = np.sqrt(np.arange(36).reshape(6, 6))
    savemat("d.mat", {"X": square, "y": Y})
    found = [sets[0][0] for _, sets in readings("d.mat:X", "--label-file", "d.mat:y")]
    assert found == [square.T.tolist(), square.tolist()]


def test_files_that_octave_saves():
    code = f"X = {[*X[:, 1]]}'; c = {{'a b'; 'a b'; 'a b'; 'c'; 'c'; 'c'}}; s.X = X;"
    code = code.replace("np.float64", "") + "save('-v7', 'd.mat'); save('-text', 't.mat');"
    subprocess.run([program("octave"), "--eval", code], check=True, capture_output=True)
    assert read("d.mat:X", "--label-file", "d.mat:c") == [
        (X[:, 1:].tolist(), ["a b"] * 3 + ["c"] * 3)
    ]
    assert read("a=d.mat:s.X") == read("a=d.mat:s") == read("a=d.mat:X")
    with pytest.raises(ValueError, match="run: ") as stop:
        read("t.mat:X")
    subprocess.run([program("octave"), "--eval", str(stop.value).partition("run: ")[2]], check=True)
    assert read("a=readable.mat:X")[0][0] == X[:, 1:].tolist()


def test_a_struct_lists_its_fields():
    savemat("d.mat", {"s": {"train": {"X": X, "y": Y}, "cube": np.ones((2, 2, 2))}})
    assert read("d.mat:s.train.X", "--label-file", "d.mat:s.train.y") == SAME
    with pytest.raises(ValueError, match=r"d.mat:s.train.X \(6 × 2\), d.mat:s.train.y"):
        read("d.mat:s.train")
    with pytest.raises(ValueError, match="cube is neither a matrix nor"):
        read("d.mat:s.cube")


def test_a_mat_file_that_is_text():
    np.savetxt("d.mat", np.column_stack([X, Y]))
    assert read("d.mat") == SAME


def test_version_73_gets_the_line_that_saves_it_readably():
    Path("new.mat").write_bytes(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    with pytest.raises(ValueError, match=r"load\('new.mat'\); save\('readable.mat', '-v7'\)"):
        read("new.mat")


def test_the_limits_hold_before_a_variable_is_loaded(monkeypatch):
    savemat("tall.mat", {"X": np.zeros((5_000_001, 1), np.uint8)}, do_compression=True)
    savemat("cell.mat", {"c": np.array([np.zeros(2000), 1], object)}, do_compression=True)
    monkeypatch.setattr(formats, "loadmat", None)
    with pytest.raises(ValueError, match="5,000,001 cells"):
        read("tall.mat")
    monkeypatch.setattr(formats, "MAX_UNPACKED", 10_000)
    with pytest.raises(ValueError, match="when unpacked"):
        read("cell.mat")


def workbook(**sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                style = xlwt.easyxf(
                    num_format_str="d/m/yy" if isinstance(value, date) else "General"
                )
                sheet.write(i, j, value, style)
    book.save("data.xls")
    return "data.xls"


def test_an_old_workbook():
    rows = [["序号", "u", "v", "类别"], *([n, *x, k] for n, (x, k) in enumerate(zip(X, Y), 1))]
    assert read(workbook(notes=[["read me"]], data=rows)) == SAME


def test_a_sheet_for_each_class():
    path = workbook(男=[["u", "v"], *X[:3]], 女=[["v", "u"], *X[3:, ::-1]])
    with pytest.raises(ValueError, match=r"data.xls:男 \(4 × 2\), data.xls:女"):
        read(path)
    assert read(f"{path}:男", f"{path}:女") == [(X.tolist(), list("男男男女女女"))]


def test_a_date_is_no_measurement():
    with pytest.raises(ValueError, match=r"'2020-01-01.* is not a number"):
        read(
            workbook(
                data=[["day", "u", "v", "kind"], *([date(2020, 1, 1), *x, k] for x, k in zip(X, Y))]
            )
        )


@pytest.mark.parametrize("name", ["data.xls", "data.mat"])
def test_a_file_that_was_cut_short(name):
    workbook(data=np.column_stack([X, Y]))
    savemat("data.mat", {"D": np.column_stack([X, Y])})
    Path(name).write_bytes(Path(name).read_bytes()[:200])
    with pytest.raises(ValueError, match="not a readable"):
        read(name)


@pytest.mark.parametrize("names", [[1, 2], ["A", "B"], ["sea bass", "salmon"]])
@pytest.mark.parametrize(
    "form",
    [
        "\n".join,
        ",".join,
        ", ".join,
        lambda labels: "kind\r\n" + "\r\n".join(labels),
        lambda labels: "Id,y\n" + "".join(f"{n},{k}\n" for n, k in enumerate(labels, 892)),
    ],
)
def test_labels_in_a_file_of_their_own(save, names, form):
    np.savetxt("x.dat", X + 0.5)
    y = [names[k - 1] for k in Y]
    samples = read_samples("x.dat", label_file=save(form(list(map(str, y))), "y.dat"))
    assert (samples.X.tolist(), samples.y.tolist()) == ((X + 0.5).tolist(), y)


@pytest.mark.parametrize(
    ("labels", "words", "message"),
    [
        ("1 1 1 2 2", "x.dat --label-file y.dat", "it has 5 labels, but x.dat has 6 samples"),
        ("1 1 1 1 2 2 2", "x.dat --label-file y.dat", "7 labels"),
        ("1 0\n" * 3 + "0 1\n" * 3, "x.dat --label-file y.dat", "one row or one column"),
        ("1 1 1 2 2 2", "x.dat x.dat --label-file y.dat", "goes with one file"),
        ("1 1 1 2 2 2", "x.dat --label-file y.dat --test-label-file y.dat", "goes with one file"),
        ("1\n1\n1\n2\n2\n2", "x.dat y.dat", "--label-file"),
        ("A\nA\nA\nB\nB\nB", "x.dat y.dat", "--label-file"),
    ],
)
def test_labels_that_do_not_fit(save, labels, words, message):
    np.savetxt("x.dat", X + 0.5)
    save(labels, "y.dat")
    with pytest.raises(ValueError, match=message):
        read(*words.split())
