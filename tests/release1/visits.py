"""What a reader and a program do with release 1's project. `recorded.json` holds what they saw then."""

import re

FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
PAGES = ["index", "own", "numpy", "more/data", "catalog"]
#: For each report: its file under content/data, and its flags.
REPORTS = [
    ("houses.csv", "--y-true price"),
    ("tabs.tsv", "--decimal . --kind regression --y-pred y_pred"),
    ("clinic.csv", "--y-true Result --y-prob Risk --positive ill --kind probability"),
    ("clinic.csv", "--y-true Result --y-score Points --positive well --kind scores --decimal ,"),
]
SHOWN = """[...document.querySelectorAll("output[data-metric]")]
    .map((each) => [each.dataset.sample, each.dataset.metric, each.textContent])"""
#: What each page's samples are set to, through the page API.
CHANGES = {
    "index": {"mine": {"y_true": [1, 2, 3, 4], "y_pred": [4, 2, 2, 5]}, "counts": {"tp": 7}},
    "own": {"cloud": {"x": [1, 5, 9], "y": [8, 6.5, 1], "cut": 2}},
    "numpy": {"pair": {"x": [3, 0.25, -0.75, 1], "y": [-1, 2.5, 0.5, 0.5], "k": 3}},
    "more/data": {"risks": {"threshold": 0.7}, "houses": {"huber.delta": 20000}},
    "catalog": {
        "regression": {"y_true": [0, 1, 2], "y_pred": [0.5, 3, 1]},
        "probability": {"y_true": [0, 1, 0, 1], "y_prob": [0.3, 0.4, 0.6, 0.9]},
        "scores": {"threshold": 0.8, "backwards": 1},
    },
}


def numbers(page):
    """Every number that the page shows, and the state behind it."""
    shown = page.evaluate(SHOWN)
    return {
        "texts": {f"{sample}.{metric}": text for sample, metric, text in shown},
        "values": {
            f"{s}.{m}": page.evaluate("([m, s]) => metricviz.value(m, s)", [m, s]) for s, m, _ in shown
        },
        "samples": states(page, dict.fromkeys(sample for sample, _, _ in shown)),
    }


def states(page, samples):
    both = "(name) => ({state: metricviz.get(name), settings: metricviz.settings(name)})"
    return {name: page.evaluate(both, name) for name in samples}


def change(page, changes):
    for sample, values in changes.items():
        page.evaluate("([name, values]) => metricviz.set(name, values)", [sample, values])


def visit(page, url, name):
    page.goto(url)
    page.evaluate("metricviz.ready")
    seen = {"first": numbers(page)}
    if name == "own":
        seen["words"] = [each for each in OWN_WORDS if each in " ".join(page.inner_text("article").split())]
        seen["bias"] = page.evaluate("metricviz.value('bias')")
        seen["used"] = list(use_own_controls(page))
    change(page, CHANGES[name])
    return seen | {"changed": numbers(page)}


OWN_WORDS = ["They run", "Slope 0.", "falls", "9 points", "Plain", "Ledger", "top part", "A riddle", "left"]


def use_own_controls(page):
    def button(name):
        return page.get_by_role("button", name=name, exact=True).first

    def slider(figure, name):
        return page.locator(figure).get_by_role("slider", name=name, exact=True).first

    def play():
        button("Raise").click()
        page.wait_for_function("metricviz.settings('cloud').lift === 2")

    def solve():
        button("Show me").click()
        page.wait_for_function("Math.abs(metricviz.value('bias', 'regression') - 1) < 1e-12")

    def answer():
        button("Up").click()
        page.get_by_text(re.compile("The slope is 0")).wait_for()

    for step in (
        answer,
        lambda: button("Halve").click(),
        lambda: button("Bowl").click(),
        lambda: slider("#fig-cloud", "Tilt").press("End"),
        lambda: slider("#fig-cloud", "Margin").press("Home"),
        lambda: page.get_by_label("Mirror", exact=True).first.check(),
        lambda: slider("#fig-marks", "Side").press("End"),
        lambda: slider("#fig-marks", "Cut").press("ArrowUp"),
        lambda: slider("#fig-cloud", "Point 1").press("ArrowRight"),
        lambda: page.get_by_label("N: Now, Count").fill("12"),
        play,
        lambda: slider("#fig-residuals", "Error 1").press("PageUp"),
        lambda: page.keyboard.press("Control+z"),
        lambda: page.keyboard.press("Control+y"),
        lambda: button("Remove the bias").click(),
        solve,
        lambda: button("Start again").click(),
    ):
        step()
        page.evaluate(FRAME)
        yield states(page, ["cloud", "regression"])
