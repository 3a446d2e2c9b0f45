"""What the essays assert, in their order."""

import subprocess
import sys

import numpy as np
import pytest
from metricviz.figures import bootstrap, constant, honesty, solutions
from metricviz.figures.scores import costs, roc_points
from sklearn import metrics as sk
from support import ROOT

from metricviz import metrics as m
from metricviz.metrics import calibration, ranking
from metricviz.metrics.stories import PRESETS
from metricviz.samples import probability, regression, scores
from metricviz.samples.counts import with_prior

approx = pytest.approx
Y, P = regression.regression.function().values()
CLASS, PROB = probability.probability.function().values()
EVEN = (np.arange(24) - 11.5) / np.std(np.arange(24))
SORTED = np.repeat([0.0, 1], 12)
GRID = np.linspace(0, 1, 101)


def one_error(*sizes):
    return np.append(sizes, np.zeros(24 - len(sizes)))


def random_probabilities(count=200):
    rng = np.random.default_rng(0)
    return [(rng.permutation(SORTED), np.round(rng.random(24), rng.choice([1, 9]))) for _ in range(count)]


class TestGeometry:
    def test_a_point_has_its_share_of_the_mae(self):
        assert m.mae(Y, Y + one_error(3)) == approx(3 / 24) == m.mae(Y, Y + one_error(1, 1, 1))

    def test_twice_the_error_is_four_times_the_area(self):
        assert m.mse(Y, Y + 2 * (P - Y)) == approx(4 * m.mse(Y, P))
        assert m.mse(Y, Y + one_error(3)) == approx(m.mse(Y, Y + one_error(*[1] * 9)))
        assert m.mse(Y, 0 * Y) == approx(1)

    def test_the_c_index_sees_only_order(self):
        assert ranking.count_pairs(Y, P).total == 276
        assert [m.c_index(Y, p) for p in (Y, 0 * Y, -Y)] == [1, 0.5, 0]
        assert m.c_index(Y, P + 10) == m.c_index(Y, P * 10) == m.c_index(Y, P)

    def test_shrinking_improves_an_overconfident_model(self):
        outcome = np.array([1] * 7 + [0] * 3 + [0] * 7 + [1] * 3)
        sure = np.repeat([0.99, 0.01], 10)
        assert m.brier(outcome, 0.5 + 0.5 * (sure - 0.5)) < m.brier(outcome, sure)
        assert m.brier(CLASS, 0.5) == 0.25
        assert GRID[np.argmin([m.brier(outcome[:10], p) for p in GRID])] == approx(0.7)

    def test_the_base_rate_is_calibrated_only_if_ties_share_a_bin(self):
        assert m.calibration_error(SORTED, np.full(24, 0.5)) == 0
        assert m.calibration_error(SORTED, 0.5 + 1e-9 * np.arange(24)) > 0.2

    def test_auc_survives_strictly_increasing_maps_only(self):
        assert (
            m.auc(CLASS, PROB**2)
            == m.auc(CLASS, PROB)
            == m.c_index(CLASS, PROB)
            != m.auc(CLASS, np.round(PROB))
        )

    @pytest.mark.parametrize("distance", [0.9, 1.1])
    def test_one_far_miss(self, distance):
        p = np.where(Y.max() == Y, Y + distance, Y)
        assert m.c_index(Y, p) == 1 and (m.mse(Y, p) > m.mae(Y, p)) == (distance > 1)

    def test_neighbour_swaps(self):
        assert m.c_index(Y, solutions.nudge_past.function(Y)["y_pred"]) == 275 / 276
        assert m.c_index(EVEN, EVEN.reshape(12, 2)[:, ::-1].ravel()) == 264 / 276 == approx(0.957, abs=5e-4)

    def test_a_shift_costs_its_square(self):
        assert (m.c_index(Y, Y + 30), m.mse(Y, Y + 30)) == (1, approx(900))

    def test_flattened_blocks(self):
        def flattened(size):
            return np.where(np.abs(np.arange(24) - 11.5) < size / 2, -1e-9 * EVEN, EVEN)

        assert (round(m.c_index(EVEN, flattened(14)), 2), round(m.mae(EVEN, flattened(14)), 3)) == (
            0.67,
            0.295,
        )
        assert (round(m.c_index(EVEN, flattened(18)), 3), round(m.mse(EVEN, flattened(18)), 2)) == (
            0.446,
            0.42,
        )

    @pytest.mark.parametrize("shift", [-12, 12])
    def test_sliding_to_one_end(self, shift):
        p = probability.sigmoid(probability.logit(PROB) + shift)
        assert m.auc(CLASS, p) == m.auc(CLASS, PROB) and m.brier(CLASS, p) == approx(0.5, abs=1e-3)
        assert m.calibration_error(CLASS, p) > 5 * m.calibration_error(CLASS, PROB)

    def test_the_narrow_band(self):
        band = np.linspace(-0.002, 0.002, 24)
        assert (round(m.brier(SORTED, 0.5 + band), 3), m.auc(SORTED, 0.5 + band)) == (0.249, 1)
        assert m.calibration_error(SORTED, 0.5 + band) == approx(0.2, abs=0.01)
        assert round(m.brier(SORTED, 0.8 + band), 2) == 0.34
        shuffled = np.tile([0.0, 1], 12)
        assert m.calibration_error(shuffled, 0.5 + band) < 0.01 and m.auc(shuffled, 0.5 + band) < 0.55

    def test_the_brier_score_is_never_below_the_calibration_error(self):
        assert all(m.brier(y, p) >= m.calibration_error(y, p) - 1e-15 for y, p in random_probabilities())
        p = 0.32 + 0.36 * SORTED
        assert (m.brier(SORTED, p), m.calibration_error(SORTED, p), m.auc(SORTED, p)) == approx(
            (0.1024, 0.1024, 1)
        )


class TestBinary:
    strep, mammogram, never = (story.counts for story in PRESETS[1:])

    def test_the_presets(self):
        assert [story.counts for story in PRESETS] == [
            (250,) * 4,
            (601, 29, 52, 318),
            (901, 89, 1, 9),
            (990, 0, 10, 0),
        ]
        assert (m.accuracy(*self.never), m.tpr(*self.never)) == (0.99, 0) and np.isnan(
            m.precision(*self.never)
        )
        assert (m.tpr(*self.mammogram), m.precision(*self.mammogram)) == (0.9, 9 / 98)

    def test_the_blends(self):
        assert m.f1(*self.strep) == approx(2 / (1 / m.precision(*self.strep) + 1 / m.tpr(*self.strep)))
        assert m.f1(*self.strep) == m.f1(0, *self.strep[1:])
        truth, said = np.repeat([0, 0, 1, 1], self.strep), np.repeat([0, 1, 0, 1], self.strep)
        assert m.mcc(*self.strep) == approx(np.corrcoef(truth, said)[0, 1])

    def test_the_prior_in_the_table(self):
        more = (5000, *self.strep[1:])
        moves = [
            np.sign(f(*more) - f(*self.strep)) for f in (m.fpr, m.tnr, m.npv, m.accuracy, m.tpr, m.precision)
        ]
        assert moves == [-1, 1, 1, 1, 0, 0]
        assert m.fpr(6010, 290, 52, 318) == approx(m.fpr(*self.strep))

    def test_the_prior_in_the_mosaic(self):
        rare = list(with_prior(*self.strep, 0.05).values())
        for metric in (m.tpr, m.fnr, m.tnr, m.fpr, m.balanced_accuracy):
            assert metric(*rare) == approx(metric(*self.strep), abs=0.5 / 50)
        assert m.precision(*rare) < m.precision(*self.strep) and m.npv(*rare) > m.npv(*self.strep)
        assert abs(m.accuracy(*rare) - m.tnr(*rare)) < abs(m.accuracy(*self.strep) - m.tnr(*self.strep))

    def test_a_point_of_tnr_is_worth_99_of_tpr(self):
        base = m.accuracy(*self.mammogram)
        assert base == approx(0.01 * m.tpr(*self.mammogram) + 0.99 * m.tnr(*self.mammogram))
        gains = [100 * (m.accuracy(*c) - base) for c in ((901, 89, 0.9, 9.1), (910.9, 79.1, 1, 9))]
        assert gains == approx([0.01, 0.99])

    def test_the_curve_goes_up_or_right_and_turns_over_backwards(self):
        for y, score in random_probabilities(30):
            forwards, backwards = (np.array(roc_points(ranking.cuts(y, score, way))) for way in (0, 1))
            assert (np.diff(forwards) >= 0).all() and forwards[:, [0, -1]].tolist() == [[0, 1], [0, 1]]
            assert backwards[:, ::-1] == approx(1 - forwards)
            assert np.trapezoid(forwards[1], forwards[0]) == approx(m.c_index(y, score))
            assert ranking.auc_of_scores(y, score, 1) == approx(1 - m.auc(y, score))

    def test_a_tie_is_one_diagonal_step(self):
        assert np.array(roc_points(ranking.cuts(np.array([0, 1]), np.array([3.0, 3])))).tolist() == [
            [0, 1],
            [0, 1],
        ]

    def test_no_separation(self):
        small, large = (
            [m.auc(*scores.draw(seed, n, 0.5, 0).values()) for seed in range(50)] for n in (10, 1000)
        )
        assert np.abs(np.subtract(large, 0.5)).max() < 0.06 and np.ptp(small) > 0.5
        assert np.mean(
            [m.average_precision(*scores.draw(s, 1000, 0.2, 0).values()) for s in range(20)]
        ) == approx(0.2, abs=0.02)

    def test_rare_positives(self):
        even, rare = (scores.draw(scores.START["noise"], 1000, prior, 1.5).values() for prior in (0.5, 0.05))
        assert m.auc(*rare) == approx(m.auc(*even), abs=0.03)
        assert m.average_precision(*rare) < m.average_precision(*even) / 2


class TestChoosing:
    def test_typical_errors(self):
        worse = np.where(np.abs(P - Y) == np.abs(P - Y).max(), Y + 9, P)
        assert m.median_absolute_error(Y, worse) == m.median_absolute_error(Y, P) and m.rmse(
            Y, worse
        ) > m.rmse(Y, P)
        assert m.rmse(Y, P) > m.mae(Y, P) and m.rmse(Y, Y + 2 * np.sign(P)) == approx(
            m.mae(Y, Y + 2 * np.sign(P))
        )

    def test_a_shift_takes_its_square_off_r2(self):
        assert m.r2(Y, P + 1) == approx(m.r2(Y, P) - 1) and m.r2(Y, P + 1) < 0 and m.r2(Y, P + 100) < -9000

    def test_huber_and_pinball_at_their_limits(self):
        assert (m.huber(Y, P, 3), m.pinball(Y, P, 0.5)) == approx((m.mse(Y, P) / 2, m.mae(Y, P) / 2))
        assert (m.pinball([1], [0], 0.8), m.pinball([0], [1], 0.8)) == approx((0.8, 0.2))

    def test_each_loss_picks_its_constant(self):
        waits = constant.waits.function()["minutes"]
        guesses = np.union1d(np.linspace(0, 60, 601), [*waits, waits.mean()])

        def best(loss, *more):
            return guesses[np.argmin([loss(waits, guess, *more) for guess in guesses])]

        assert (best(m.mse), best(m.mae)) == (waits.mean(), np.median(waits))
        for share in (0.1, 0.35, 0.8):
            assert best(m.pinball, share) == np.quantile(waits, share, method="inverted_cdf")

    def test_one_confident_mistake(self):
        assert (round(m.log_loss([1], [0.01]), 1), round(m.brier([1], [0.01]), 2)) == (4.6, 0.98)
        assert m.log_loss([1], [1e-4]) == approx(2 * m.log_loss([1], [0.01]))
        assert (m.log_loss([0, 1], [0, 1]), m.log_loss([0, 1], [0, 0])) == (0, np.inf)
        assert (
            round(sk.log_loss([1], [0.0], labels=[0, 1])) == 36 and round(m.log_loss(CLASS, 0.5), 2) == 0.69
        )
        assert m.brier(SORTED, SORTED + one_error(1)) == 1 / 24

    @pytest.mark.parametrize("c", [0.2, 0.7, 0.95])
    def test_honesty(self, c):
        assert honesty.expected_brier(c, GRID) == approx((GRID - c) ** 2 + c * (1 - c))
        losses = (honesty.expected_brier, honesty.expected_log_loss, honesty.expected_absolute)
        assert [GRID[np.argmin(loss(c, GRID))] for loss in losses] == approx([c, c, round(c)])
        slope = (honesty.expected_log_loss(c, 0.4 + 1e-7) - honesty.expected_log_loss(c, 0.4)) / 1e-7
        assert slope == approx((0.4 - c) / 0.24, rel=1e-4)

    def test_the_brier_score_adds_up(self):
        for y, p in random_probabilities():
            three = m.calibration_error(y, p) - calibration.resolution(y, p) + calibration.uncertainty(y)
            assert three + calibration.within_bin(y, p) == approx(m.brier(y, p))
        assert calibration.within_bin(CLASS, np.repeat([0.2, 0.7], 12)) == approx(0)

    def test_bins_move_the_ece(self):
        y, p = np.loadtxt(ROOT / "content/data/calibrated.csv", delimiter=",", skiprows=1).T
        errors = [m.ece(y, p, bins) for bins in (1, 5, 10, 20, 40)]
        assert errors == sorted(errors) and errors[-1] > 3 * errors[0]
        assert m.ece([1, 0], [0.1, 0.9], 1) == 0 < m.ece([1, 0], [0.1, 0.9], 2)

    def test_three_metrics_as_the_prior_moves(self):
        p = np.linspace(1e-9, 1 - 1e-9, 99)
        shares = ((1 - p) * 0.95, (1 - p) * 0.05, p * 0.14, p * 0.86)
        assert m.balanced_accuracy(*shares) == approx(0.905)
        assert (np.diff(m.f1(*shares)) > 0).all() and m.f1(*shares)[0] < 1e-6
        assert m.mcc(*shares)[[0, -1]] == approx(0, abs=1e-3) and m.mcc(*shares[::-1]) == approx(
            m.mcc(*shares)
        )

    def test_the_cheapest_threshold_is_where_the_line_touches(self):
        cuts, thresholds = ranking.cuts(*scores.draw(1, 200, 0.3, 1.5).values()), []
        x, y = roc_points(cuts)
        for k in (0.5, 2, 10):
            assert costs(cuts, k) == approx(k * 0.3 * (1 - y) + 0.7 * x)
            best = np.argmin(costs(cuts, k))
            assert (y <= y[best] + 0.7 / (k * 0.3) * (x - x[best]) + 1e-12).all()
            thresholds.append(cuts.threshold[best])
        assert thresholds[0] > thresholds[1] > thresholds[2]

    def test_calibrated_risks_need_no_search(self):
        rng = np.random.default_rng(0)
        p = rng.random(200_000)
        cuts = ranking.cuts((rng.random(len(p)) < p) * 1.0, p)
        assert cuts.threshold[np.argmin(costs(cuts, 4))] == approx(0.2, abs=0.02)
        assert m.net_benefit([1, 0, 0, 0, 0], [1] * 5, 0.2) == 0

    def test_the_bootstrap_narrows_and_is_too_narrow_when_small(self):
        widths = [np.mean([bootstrap.interval_width(n, draw) for draw in range(20)]) for n in (80, 320)]
        assert widths[0] / widths[1] == approx(2, rel=0.1)
        intervals = np.array([bootstrap.interval(10, draw) for draw in range(500)])
        assert (
            0.07
            < np.mean((intervals[:, 0] > bootstrap.TRUE_MAE) | (intervals[:, 1] < bootstrap.TRUE_MAE))
            < 0.2
        )

    def test_the_data_files_come_from_the_script(self, tmp_path):
        subprocess.run([sys.executable, ROOT / "scripts/make_data.py", tmp_path], check=True)
        for name in ("breast_cancer.csv", "calibrated.csv"):
            made, kept = (
                np.loadtxt(f / name, str, delimiter=",")[1:] for f in (tmp_path, ROOT / "content/data")
            )
            assert list(made[:, 0]) == list(kept[:, 0])
            assert made[:, 1].astype(float) == approx(kept[:, 1].astype(float), abs=1e-5)
