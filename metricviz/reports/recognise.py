"""Which columns of a file of predictions are which, for `metricviz report`."""

from dataclasses import dataclass

from metricviz.data.cells import MISSING, plain_numbers, roughly
from metricviz.data.header import simplified
from metricviz.data.table import Column, Table
from metricviz.data.values import class_key, missing
from metricviz.errors import Mistake

TRUTHS = (
    "y_true actual actuals true truth label labels target y observed outcome "
    "ground_truth class y_test obs true_label true_value"
)
PREDICTIONS = {
    "probability": "y_prob y_proba prob proba probability p "
    "y_pred_proba y_pred_prob pred_prob predicted_probability risk",
    "scores": "y_score score scores logit decision decision_function",
    "regression": "y_pred predicted prediction predictions pred preds "
    "y_hat estimate forecast fitted predicted_value",
}
COLUMNS = {"regression": "y_pred", "probability": "y_prob", "scores": "y_score"}
USUAL_NAMES = " ".join([TRUTHS, *PREDICTIONS.values()]).split()


@dataclass(frozen=True)
class Reading:
    kind: str
    truth: str
    prediction: str
    reason: str


def _named(table: Table, names: str) -> list[str]:
    return [header for header in table.headers if simplified(header) in map(simplified, names.split())]


def _only(table: Table, found: list[str], what: str, flag: str) -> Column:
    if len(found) != 1:
        choices = ", ".join(f'"{header}"' for header in found or table.headers if header)
        raise Mistake(
            f"cannot tell which column holds the {what}. Give {flag} one of: {choices}.", table.place
        )
    return table.column(found[0])


def recognise(table: Table, truth: str | None, prediction: str | None, kind: str | None) -> Reading:
    actual = _only(table, [truth] if truth else _named(table, TRUTHS), "true values", "--y-true")
    labels = set(map(class_key, set(actual.cells)))
    named = {each: _named(table, names) for each, names in PREDICTIONS.items()}
    # Beside classes, a column of probabilities or scores says more than one of predicted labels.
    order = [kind] if kind and named[kind] else list(named) if len(labels) <= 2 else list(named)[::-1]
    found = [prediction] if prediction else next((named[each] for each in order if named[each]), [])
    predicted = _only(table, found, "predictions", "--y-pred")
    table.refuse_summaries([actual, predicted])
    read = plain_numbers(predicted.cells) or map(roughly, set(predicted.cells))
    values = [value for value in read if value is not None]
    unit = all(0 <= value <= 1 for value in values)
    is_named = {each for each, headers in named.items() if predicted.header in headers}
    words = all(roughly(label) is None for label in labels)

    if kind:
        reason = "you asked for it"
    elif not values and predicted.cells[0].casefold() in MISSING:
        raise missing(predicted, 0)
    elif not values:
        raise predicted.mistake(
            0, "a report needs numbers here, not class names. Give --y-pred the probabilities."
        )
    elif (
        len(labels) > 2
        and not words
        and not is_named & {"probability", "scores"}
        and not (unit and labels >= {"0", "1"} and len(labels) == 3)
    ):
        kind, reason = "regression", "the true values are numbers, with more than two distinct values"
    elif not (
        words or labels <= {"0", "1", "-1"} or len(labels) > 2 or unit or is_named & {"probability", "scores"}
    ):
        raise Mistake(
            "cannot tell classes from amounts here. Give --kind regression or --kind scores.", table.place
        )
    elif "probability" in is_named or (unit and "scores" not in is_named):
        kind, reason = "probability", "there are two classes, and every prediction lies between 0 and 1"
    else:
        kind, reason = "scores", "there are two classes, and the predictions are not given as probabilities"
    return Reading(kind, actual.header, predicted.header, reason)
