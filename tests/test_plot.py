"""Pictures show what the model did. These tests read the geometry back out of the SVG."""

import math
import re
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import MulticlassPerceptron, Perceptron, PerceptronError, Pocket
from perceptron_tools.pictures.plane import Plane, area, edges, regions
from perceptron_tools.pictures.svg import BLUE, GREEN, GREY, INK
from perceptron_tools.plot import KINDS, plot

BITS, AND, XOR = [(0, 0), (0, 1), (1, 0), (1, 1)], [-1, -1, -1, 1], [-1, 1, 1, -1]
NUMBER = r"-?[\d.]+"


def cloud(n, noise=0.0, classes=2):
    random = Random(n)
    X = [(random.uniform(-5, 5), random.uniform(-5, 5)) for _ in range(n)]
    sector = [int((math.atan2(b, a) / math.tau + 0.5) * classes) for a, b in X]
    return X, [random.randrange(classes) if random.random() < noise else c for c in sector]


def parse(svg):
    return ElementTree.fromstring(svg.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1))


def attributes(element, beat, beats):
    """An element's attributes at a moment when nothing is moving; with no beat, unanimated."""
    now = dict(element.attrib)
    for child in element if beat is not None else []:
        if child.tag.startswith("animate"):
            keys = zip(child.get("keyTimes").split(";"), child.get("values").split(";"))
            value = [value for time, value in keys if float(time) <= beat / beats][-1]
            now[child.get("attributeName")] = value
    return now


def shown(picture, beat=None):
    """The tag, attributes and text of everything that is displayed at this beat."""
    beats = float(re.search(r'dur="(.*?)s"', picture.svg)[1]) / 1.3 if beat is not None else None

    def walk(element):
        now = attributes(element, beat, beats)
        if now.get("display") != "none":
            yield element.tag, now, element.text
            for child in element:
                yield from walk(child)

    return list(walk(parse(picture.svg)))


def words(picture, beat=None):
    return [text for tag, _, text in shown(picture, beat) if tag == "text"]


def distances(picture, beat, X, **style):
    """How many pixels each example lies on the positive side of the first such turned shape."""
    turned = (a for _, a, _ in shown(picture, beat) if "d" in a and "transform" in a)
    shape = next(a for a in turned if style.items() <= a.items() and "V" in a["d"])
    angle = math.radians(float(re.search(NUMBER, shape["transform"])[0]))
    offset = float(re.search(NUMBER, shape["d"])[0])
    pixels = map(Plane(X, "xy", 1).point, X)
    return [x * math.cos(angle) + y * math.sin(angle) - offset for x, y in pixels]


def assert_sides(found, X, weights, bias):
    for distance, (a, b) in zip(found, X):
        score = weights[0] * a + weights[1] * b + bias
        if score:
            assert distance * (1 if score > 0 else -1) > -0.3
        elif any(weights):
            assert abs(distance) < 0.3


@pytest.mark.parametrize(("X", "y"), [(BITS, AND), cloud(30), ([(-1, 0), (1, 0)], [0, 1])])
def test_every_update_shows_its_example_and_the_boundary_before_and_after(X, y):
    model = Perceptron()
    picture, steps = plot(model, X, y), model.steps(X, y)
    before = model.snapshot()
    for n, step in enumerate((step for step in steps if step.updated), 1):
        assert_sides(distances(picture, n + 0.2, X, stroke=INK), X, *before)
        assert_sides(distances(picture, n + 0.9, X, stroke=GREY), X, *before)
        before = model.snapshot()
        assert_sides(distances(picture, n + 0.9, X, stroke=INK), X, *before)
        assert_sides(distances(picture, n + 0.9, X, fill=BLUE), X, *before)
        counters = [w for w in words(picture, n + 0.5) if w.startswith("Update")]
        assert [counter.split()[1] for counter in counters] == [str(n)]
        parts = shown(picture, n + 0.5)
        ring = parts[[tag for tag, _, _ in parts].index("circle") - 1][1]["transform"]
        at = tuple(map(float, re.findall(NUMBER, ring)))
        assert at == pytest.approx(Plane(X, "xy", 1).point(X[step.row]), abs=0.01)
    assert model.updates >= 2


def test_marks_lie_where_the_ticks_say():
    parts = shown(plot(Perceptron(), BITS, AND, "still"))
    ticks = {a.get("text-anchor"): a for _, a, text in parts if text == "1"}
    mark = next(a["d"] for _, a, _ in parts if a.get("fill") == BLUE and "paint-order" in a)
    x, y = map(float, re.findall(NUMBER, mark)[:2])
    assert x + 160 == pytest.approx(float(ticks["middle"]["x"]), abs=0.1)
    assert y + 160 == pytest.approx(float(ticks["end"]["y"]) - 4, abs=0.1)


@pytest.mark.parametrize("kind", ["animation", "still"])
def test_without_animation_the_end_shows(kind):
    picture = plot(Perceptron(), BITS, AND, kind)
    assert {"Converged", "weights (3, 2)", "bias −4"} <= set(words(picture))
    assert not any(word.startswith(("Update", "Start")) for word in words(picture))
    assert_sides(distances(picture, None, BITS, stroke=INK), BITS, (3, 2), -4)
    assert ("<animate" in picture.svg) == (kind == "animation")


@pytest.mark.parametrize("model", [Pocket(max_updates=30), Perceptron(average=True, max_epochs=2)])
def test_the_kept_line_is_beside_the_latest_and_has_the_shade(model):
    X, y = cloud(50, noise=0.3)
    picture = plot(model, X, y)
    model.fit(X, y)
    assert model.weights != model.snapshot()[0]
    for beat in None, model.updates + 2:
        assert_sides(distances(picture, beat, X, stroke=INK), X, *model.snapshot())
        assert_sides(distances(picture, beat, X, stroke=GREEN), X, model.weights, model.bias)
        assert_sides(distances(picture, beat, X, fill=BLUE), X, model.weights, model.bias)
    assert f"; {round(50 - 50 * model.score(X, y))} errors in 50" in picture.summary


def inside(point, corners):
    x, y = point
    turns = [(c - a) * (y - b) - (d - b) * (x - a) for (a, b), (c, d) in edges(corners)]
    return min(turns) > -50  # corners are rounded to a tenth of a pixel


def test_each_example_lies_in_the_region_of_its_prediction():
    X, y = cloud(60, classes=5)
    picture = plot(MulticlassPerceptron(bias_input=3), X, y)
    assert picture.summary.startswith("Converged")
    polygons = [
        [tuple(map(float, corner.split(","))) for corner in a["points"].split()]
        for tag, a, _ in shown(picture)
        if tag == "polygon"
    ]
    pixels = list(map(Plane(X, "xy", 3).point, X))
    assert all(inside(pixel, polygons[label]) for pixel, label in zip(pixels, y))
    assert sum(map(area, polygons)) == pytest.approx(324**2, rel=0.001)


def test_classes_that_tie_everywhere_have_no_region():
    assert regions([(0, 0, 0)] * 3) == [[], [], []]


def test_zero_weights_have_no_boundary():
    picture = plot(Perceptron(max_epochs=3), BITS, XOR, "still")
    assert {"Stopped at the cap", "zero weights have no boundary"} <= set(words(picture))
    assert max(distances(picture, None, BITS, fill=BLUE)) < 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("learner", [Perceptron, Pocket])
def test_a_run_with_no_updates(kind, learner):
    model = learner(initial_weights=(2, 2), initial_bias=-3)
    assert plot(model, BITS, AND, kind).summary.startswith("Converged: 0 updates")


def heights(picture, colour):
    """The values that a line of the curve passes through, as shares of its greatest."""
    path = next(a["d"] for _, a, _ in shown(picture) if a.get("stroke") == colour and "L" in a["d"])
    values = [130 - float(y) for y in re.findall(NUMBER, path)[1::2]]
    return [value / max(values) for value in values]


def test_the_curve_keeps_errors_and_updates_apart():
    picture = plot(Perceptron(), BITS, AND, "curve")
    assert [round(3 * h) for h in heights(picture, BLUE)] == [2, 3, 3, 2, 2, 3, 2, 1, 0]
    model, errors = Perceptron(), [3]
    for _ in range(9):
        errors.append(4 - 4 * model.partial_fit(BITS, AND).score(BITS, AND))
    assert [round(3 * h) for h in heights(picture, INK)] == errors


def test_the_pockets_errors_never_rise():
    errors = heights(plot(Pocket(), *cloud(50, noise=0.3), "curve"), GREEN)
    assert errors == sorted(errors, reverse=True) and errors[-1] < errors[0]


def test_long_runs_and_large_tables_are_sampled_and_say_so():
    picture = plot(Perceptron(max_epochs=4), *cloud(5000, noise=0.3))
    notes = " ".join(words(picture))
    total, frames = re.search(r"Of ([\d,]+) updates, (\d+) are shown", notes).groups()
    assert f"Update {total} of {total}" in words(picture, int(frames) + 0.5)
    assert "Of 5,000 examples" in notes and len(picture.svg) < 250_000
    assert "Of 1,000 epochs" in plot(Perceptron(), BITS, XOR, "curve").svg


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("learner", [Perceptron, MulticlassPerceptron])
def test_users_text_stays_text_and_nothing_can_clash(kind, learner):
    odd = '"><script>&\x00\x1b\ud800\uffff]]>'
    labels = ["<i>", "<i>", "<i>", odd]
    picture = plot(learner(), BITS, labels, kind, names=[odd, odd * 99], title=odd)
    elements = list(parse(picture.svg.encode().decode()).iter())
    assert not {"script", "style", "i"} & {element.tag for element in elements}
    assert not {"class", "href"} & {name for e in elements for name in e.attrib}
    assert {e.get("id") for e in elements} <= {None, "perceptron-square"}
    assert [e.tag.endswith("svg") for e in elements].count(True) == 1  # one clock for it all
    assert any("<script>" in word for word in words(picture))
    assert max(map(len, words(picture))) < 80


values = st.one_of(st.integers(-3, 3), st.floats(-1e100, 1e100), st.fractions(-2, 2))


@given(st.lists(st.tuples(values, values), min_size=3, max_size=5), st.sampled_from(KINDS))
def test_any_numbers_can_be_drawn(X, kind):
    for learner, classes in (Perceptron, 2), (MulticlassPerceptron, 3):
        picture = plot(learner(max_epochs=2), X, [i % classes for i in range(len(X))], kind)
        assert not re.search(r"nan|inf\b", picture.svg) and parse(picture.svg).tag == "svg"


def test_the_model_is_left_as_it_was():
    model = Perceptron(rate=Fraction(1, 2)).fit(BITS, AND)
    weights = model.weights
    plot(model, BITS, [1, 1, 1, -1])
    assert model.weights == weights


def test_wide_and_sparse_rows_get_the_curve_or_two_columns():
    wide, flat = [(9, a, b) for a, b in BITS], plot(Perceptron(), BITS, AND).svg
    sparse = [{"c": 9, **{k: v for k, v in zip("ab", row) if v}} for row in BITS]
    for X, columns in (wide, [1, 2]), (sparse, "ab"):
        assert "updates made during the epoch" in words(plot(Perceptron(), X, AND))
        assert plot(Perceptron(), X, AND, columns=columns, names=["x1", "x2"]).svg == flat


def test_numpy_arrays_and_iterators():
    np = pytest.importorskip("numpy")
    expected = plot(Perceptron(), iter(BITS), iter(AND))._repr_svg_()
    assert plot(Perceptron(), np.array(BITS), np.array(AND))._repr_svg_() == expected


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (BITS, {"kind": "film"}, "kind must be"),
        (BITS, {"columns": [0]}, "choose two"),
        (BITS, {"columns": [0, 2]}, "no column 2"),
        (BITS, {"names": ["x"]}, "two names"),
        ([(1, 2, 3)] * 4, {"kind": "still"}, "needs two columns"),
        ([(1, math.nan)] * 4, {}, "row 0"),
    ],
)
def test_bad_arguments(X, options, message):
    with pytest.raises(PerceptronError, match=message):
        plot(Perceptron(), X, AND, **options)


def test_too_many_classes_for_marks_still_get_a_curve():
    X, y = cloud(400, classes=31)
    with pytest.raises(PerceptronError, match="draw the curve"):
        plot(MulticlassPerceptron(), X, y)
    assert plot(MulticlassPerceptron(max_epochs=1), X, y, "curve").svg


def test_the_command_draws_what_python_does(cli, tmp_path):
    path = tmp_path / "and.svg"
    assert cli("plot", "xor", "--still", "-o", path).status == 0
    result = cli("plot", "and", "-o", path)
    assert (result.status, result.out) == (0, "") and "18 updates" in result.err
    assert path.read_text("utf-8") == plot(Perceptron(), BITS, AND).svg
    assert cli("plot", "and", "-o", "-").raw == path.read_bytes()


def test_small_tables_are_exact(cli):
    svg = cli("plot", "and", "--rate", "0.1", "--tie", "positive", "-o", "-").out
    assert "Converged: 11 updates" in svg  # floats take 8


@pytest.fixture
def wide(tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("kind,age,Height,mass\ncat,1,0,0\ncat,2,0,1\ndog,3,5,5\nowl,4,9,0\n")
    return path, "--label", "kind"


@pytest.mark.parametrize("columns", ["3,4", "height, mass"])
def test_the_command_chooses_columns_and_names_labels(cli, wide, columns):
    svg = cli("plot", *wide, "--columns", columns, "--positive", "cat", "-o", "-").out
    assert all(f">{w}<" in svg for w in ["Height", "mass", "label not cat", "positive side: cat"])


def test_the_command_gives_a_wide_table_the_curve(cli, wide):
    result = cli("plot", *wide, "-o", "-")
    assert "updates made during the epoch" in result.out and "--columns" in result.err


def test_the_command_draws_libsvm(cli):
    result = cli("plot", "-", "-o", "-", stdin=b"-1 1:0\n-1 2:1\n-1 1:1\n+1 1:1 2:1\n")
    assert "Update 18 of 18" in result.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--columns", "1,2", "-o", "-"], "out of 2 (age)"),
        (["--columns", "2,age", "-o", "-"], "two different columns"),
        (["--still", "-o", "-"], "a still needs two"),
        (["-o", "a.png"], "ends in .svg"),
        (["-o", "nowhere/a.svg"], "no such folder"),
        (["-o", "logo.svg"], "choose another name"),
    ],
)
def test_the_command_refuses_in_a_line(cli, wide, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logo.svg").write_text("<svg/>")
    result = cli("plot", *wide, *options)
    assert result.status == 1 and message in result.err and result.err.count("\n") == 1
    assert (tmp_path / "logo.svg").read_text() == "<svg/>"


def test_save_spares_other_files(tmp_path):
    (tmp_path / "data.csv").write_text("1,2,3")
    with pytest.raises(FileExistsError):
        plot(Perceptron(), BITS, AND).save(tmp_path / "data.csv")
