import helpers
import numpy as np

import metricviz as mv
from metricviz import metrics


@mv.metric(
    "Bias",
    sample="regression",
    explain=lambda value: f"They run {mv.show(abs(value))} too {mv.choose(value > 0, ['low', 'high'])}.",
)
def bias(y_true: mv.Array, y_pred: mv.Array):
    return np.mean(y_pred - y_true)


@mv.metric("Every stock function", sample="regression")
def stock_total(y_true, y_pred):
    m, label, chance = metrics, 1.0 * (y_true > 0), 1 / (1 + np.exp(-y_pred))
    counts = (np.sum((label == a) & ((chance >= 0.5) == b)) for a in (0, 1) for b in (False, True))
    tn, fp, fn, tp = counts
    amounts = [m.mae, m.mse, m.rmse, m.r2, m.median_absolute_error, m.c_index]
    chances = [m.brier, m.log_loss, m.calibration_error, m.auc]
    tables = [m.accuracy, m.balanced_accuracy, m.f1, m.false_omission_rate, m.fdr, m.fnr, m.fpr]
    tables += [m.mcc, m.npv, m.precision, m.prior, m.tnr, m.tpr]
    return (
        sum([each(y_true=y_true, y_pred=y_pred) for each in amounts])
        + sum([each(y_true=label, y_prob=chance) for each in chances])
        + sum([each(tn=tn, fp=fp, fn=fn, tp=tp) for each in tables])
        + m.huber(y_true, y_pred, delta=0.5)
        + m.pinball(y_true, y_pred, quantile=0.3)
        + m.ece(label, chance, bins=4)
        + m.net_benefit(label, chance, threshold=0.3)
        + m.average_precision(y_true=label, y_score=y_pred, backwards=0)
        + m.expected_cost(tn, fp, fn, tp, miss_cost=3)
    )


@mv.action(name="plus-one", sample="regression")
def add_one(y_pred):
    return {"y_pred": [each + 1 for each in y_pred.tolist()]}


def move(y_true, y_pred, row, to_y):
    return {"y_pred": helpers.put(y_pred, row, y_true + to_y)}


def centre(y_true, y_pred):
    return {"y_pred": y_pred - bias(y_true, y_pred)}


@mv.figure(sample="regression", metrics=["bias"], controls=[mv.button("Remove the bias", centre)])
def residuals(y_true, y_pred, low, high, unit, together, names):
    error, rows, mean = y_pred - y_true, np.arange(len(y_true)), bias(y_true, y_pred)
    reach = max(high - low, np.max(np.abs(error))) * unit + together
    marks = [
        mv.segments(low, mean, high, mean, color="model", dash="dashed", legend="mean error"),
        mv.dots(y_true, error, rows=rows),
        mv.handles(y_true, error, move, label="Error", rows=rows),
    ]
    return mv.Plot(mv.Axis(names["y_true"], low, high), mv.Axis("Error", -reach, reach), marks)
