"""The stock metrics. Each is written once, here, and is a plain function, as are its terms."""

from metricviz.metrics.calibration import (
    BINS,
    calibration_error,
    ece,
    equal_count_bins,
    equal_width_bins,
    resolution,
    uncertainty,
    within_bin,
)
from metricviz.metrics.classes import (
    ClassTotals,
    chance_agreement,
    class_f1,
    class_totals,
    f1_weights,
    kappa,
    macro_f1,
    mcc_room,
    micro_f1,
    weighted_f1,
)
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
    ppv,
    precision,
    prior,
    sensitivity,
    specificity,
    tnr,
    tpr,
)
from metricviz.metrics.decisions import benefits, expected_cost, net_benefit
from metricviz.metrics.probability import brier, log_loss, surprise
from metricviz.metrics.ranking import (
    Cuts,
    Pairs,
    agreement,
    auc,
    average_precision,
    c_index,
    count_class_pairs,
    count_pairs,
    cuts,
    oriented,
)
from metricviz.metrics.recalibration import calibration_intercept, calibration_slope, oe_ratio, scaled_brier
from metricviz.metrics.regression import (
    absolute_errors,
    huber,
    mae,
    median_absolute_error,
    mse,
    pinball,
    pinball_losses,
    r2,
    rmse,
    squared_errors,
)
from metricviz.metrics.stories import STORIES, checksum, story_of, words
from metricviz.metrics.weights import split_at

__all__ = [
    "BINS", "STORIES", "ClassTotals", "Cuts", "Pairs", "absolute_errors", "accuracy", "agreement", "auc",
    "average_precision", "balanced_accuracy", "benefits", "brier", "c_index", "calibration_error",
    "calibration_intercept", "calibration_slope", "chance_agreement", "checksum", "class_f1", "class_totals",
    "count_class_pairs", "count_pairs", "cuts", "ece", "equal_count_bins", "equal_width_bins",
    "expected_cost", "f1", "f1_weights", "false_omission_rate", "fdr", "fnr", "fpr", "huber", "kappa",
    "log_loss", "macro_f1", "mae", "mcc", "mcc_room", "median_absolute_error", "micro_f1", "mse",
    "net_benefit", "npv", "oe_ratio", "oriented", "pinball", "pinball_losses", "ppv", "precision", "prior",
    "r2", "resolution", "rmse", "scaled_brier", "sensitivity", "specificity", "split_at", "squared_errors",
    "story_of", "surprise", "tnr", "tpr", "uncertainty", "weighted_f1", "within_bin", "words",
]  # fmt: skip
