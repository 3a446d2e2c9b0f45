"""The stock metrics. Each is written once, here, and can be called as a plain function."""

from metricviz.metrics.calibration import calibration_error, ece
from metricviz.metrics.counts import (
    accuracy,
    balanced_accuracy,
    f1,
    false_omission_rate,
    fdr,
    fnr,
    fpr,
    mcc,
    npv,
    precision,
    prior,
    tnr,
    tpr,
)
from metricviz.metrics.decisions import expected_cost, net_benefit
from metricviz.metrics.probability import brier, log_loss
from metricviz.metrics.ranking import auc, average_precision, c_index
from metricviz.metrics.regression import huber, mae, median_absolute_error, mse, pinball, r2, rmse

__all__ = [
    "accuracy", "auc", "average_precision", "balanced_accuracy", "brier", "c_index", "calibration_error",
    "ece", "expected_cost", "f1", "false_omission_rate", "fdr", "fnr", "fpr", "huber", "log_loss", "mae",
    "mcc", "median_absolute_error", "mse", "net_benefit", "npv", "pinball", "precision", "prior", "r2",
    "rmse", "tnr", "tpr",
]  # fmt: skip
