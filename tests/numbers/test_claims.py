"""What the essays assert, in their order. The numbers come from their sentences: `prose.py` says how."""

import runpy
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest
from prose import ESSAYS, Essay, rounded
from sklearn import datasets
from sklearn import metrics as sk
from support import ROOT

from metricviz import metrics as m
from metricviz.figures import bootstrap, constant, honesty
from metricviz.figures.counts.sample import PRESETS, with_prior
from metricviz.figures.probability import sample as probability
from metricviz.figures.probability.plots import log_loss as log_loss_figure
from metricviz.figures.regression import sample as regression
from metricviz.figures.regression import solutions
from metricviz.figures.scores import sample as scores
from metricviz.figures.scores.plots import costs, roc_pairs, roc_points
from metricviz.metrics import calibration, ranking

approx = pytest.approx
Y, P = regression.regression.function().values()
CLASS, PROB = probability.probability.function().values()
EVEN = (np.arange(24) - 11.5) / np.std(np.arange(24))
SORTED = np.repeat([0.0, 1], 12)
GRID = np.linspace(0, 1, 101)
MAKE_DATA = ROOT / "scripts/make_data.py"
SLIDERS = {each.name: each for each in scores.scores.controls if hasattr(each, "high")}

index, geometry, binary, choosing = (ESSAYS[name] for name in ("index", "geometry", "binary", "choosing"))

index.states("Six metrics for regression")
geometry.states(
    "one bad prediction double the error",
    "is tied, and gets half credit",
    "is 1 for a positive case ... and 0 for a negative",
    "a tie counts half",
    r"log-odds, $\log \frac{p}{1-p}$",
    "each probability between 0 and 1",
    "only sideways, between 0 and 1",
    "these six metrics",
    "only two samples",
)
binary.states(
    "their dozen relatives",
    "leaves four things that can happen",
    "draw the four counts",
    "table of the four counts",
    "looking for 1, or positive, and the other 0",
    "different from a precision of 0",
    "predict 1 when the score",
    "predicts 1 below the threshold",
    "turns half a circle",
)
choosing.states(
    "slowly towards 0",
    "the prior towards 0, and then towards 1",
    "in double precision",
    "The worse half is invisible",
    "Does 70% mean 70%",
    "CC BY 4.0",
)


def one_error(*sizes):
    return np.append(sizes, np.zeros(24 - len(sizes)))


def random_probabilities(count=200):
    rng = np.random.default_rng(0)
    return [(rng.permutation(SORTED), np.round(rng.random(24), rng.choice([1, 9]))) for _ in range(count)]


@pytest.mark.parametrize("name", ESSAYS)
def test_every_number_is_claimed_or_stated(name):
    unclaimed = ESSAYS[name].unclaimed()
    assert not unclaimed, "\n".join(["Give each a test with `claims`, or list it in `states`:", *unclaimed])


@index.claims("{count} essays that draw")
def test_the_home_page_counts_the_essays(count):
    assert count == len(ESSAYS.keys() - {"index"})


class TestGeometry:
    @geometry.claims(
        "first sample has {n} observations", "to a mean of {mean} and a standard deviation of {sd}"
    )
    def test_the_regression_sample(self, n, mean, sd):
        for column in (Y, P):
            assert (len(column), column.mean(), column.std()) == approx((n, mean, sd))

    @geometry.claims("second sample has {n} cases, {each} of each class")
    def test_the_probability_sample(self, n, each):
        assert (len(CLASS), sum(CLASS == 0), sum(CLASS == 1)) == (n, each, each)

    @geometry.claims(
        "has a $1/n$ share ... adds $1/n$ to the MAE",
        "one error of {large} costs the same as {count} errors of {small}",
    )
    def test_a_point_has_its_share_of_the_mae(self, large, count, small):
        assert (
            m.mae(Y, Y + one_error(large)) == approx(large / 24) == m.mae(Y, Y + one_error(*[small] * count))
        )

    @geometry.claims(
        "{factor} the error is {area} times the area",
        "One error of {large} now costs as much as {count} errors of {small}",
        "For a standardised sample that is {baseline}",
        "the mean, whose MSE is {baseline}",
    )
    def test_twice_the_error_is_four_times_the_area(self, factor, area, large, count, small, baseline):
        assert m.mse(Y, Y + factor * (P - Y)) == approx(area * m.mse(Y, P))
        assert m.mse(Y, Y + one_error(large)) == approx(m.mse(Y, Y + one_error(*[small] * count)))
        assert m.mse(Y, 0 * Y) == approx(baseline)

    @geometry.claims(
        "{n} different values make {pairs} pairs",
        "A C-index of {best} means",
        "get {coin} of them right, so {coin} means no ranking skill",
        "At {worst} every pair is reversed",
        "Add {shift} to every prediction, or multiply them all by {scale}",
    )
    def test_the_c_index_sees_only_order(self, n, pairs, best, coin, worst, shift, scale):
        assert ranking.count_pairs(Y, P).total == pairs == n * (n - 1) / 2
        assert [m.c_index(Y, p) for p in (Y, 0 * Y, -Y)] == [best, coin, worst]
        assert m.c_index(Y, P + shift) == m.c_index(Y, P * scale) == m.c_index(Y, P)

    @geometry.claims("every negative at {negative} and every positive at {positive}")
    def test_a_perfect_model(self, negative, positive):
        assert m.brier(CLASS, np.where(CLASS, positive, negative)) == 0

    @geometry.claims(
        "Saying {middle} costs {cost} of the unit square",
        "shrunk some way towards {middle}",
        "happens {rate} of the time ... Brier score is {best}",
    )
    def test_shrinking_improves_an_overconfident_model(self, middle, cost, rate, best):
        outcome = np.array([1] * 7 + [0] * 3 + [0] * 7 + [1] * 3)
        sure = np.repeat([0.99, 0.01], 10)
        assert m.brier(outcome, middle + 0.5 * (sure - middle)) < m.brier(outcome, sure)
        assert m.brier(CLASS, middle) == m.brier([1], middle) == cost
        assert GRID[np.argmin([m.brier(outcome[:10], p) for p in GRID])] == approx(best)
        assert outcome[:10].mean() == approx(rate)

    @geometry.claims("to which it gives {given}, about {positive} are positive")
    def test_what_calibrated_means(self, given, positive):
        assert m.calibration_error(np.arange(100) < round(100 * positive), np.full(100, given)) == approx(0)

    @geometry.claims("cut them into {count} bins", "The edges are the {a}, {b}, {c} and {d} percentiles")
    def test_the_bins(self, count, a, b, c, d):
        bins = calibration.equal_count_bins(CLASS, PROB)
        assert len(bins.count) == count and bins.edges[1:-1] == approx(np.percentile(PROB, [a, b, c, d]))

    @geometry.claims("a calibration error of exactly {error}")
    def test_the_base_rate_is_calibrated_only_if_ties_share_a_bin(self, error):
        assert m.calibration_error(SORTED, np.full(24, 0.5)) == error
        assert m.calibration_error(SORTED, 0.5 + 1e-9 * np.arange(24)) > 0.2

    def test_auc_survives_strictly_increasing_maps_only(self):
        assert (
            m.auc(CLASS, PROB**2)
            == m.auc(CLASS, PROB)
            == m.c_index(CLASS, PROB)
            != m.auc(CLASS, np.round(PROB))
        )

    @pytest.mark.parametrize("distance", [0.9, 1.1])
    @geometry.claims("The C-index stays at {c}", "once that one error exceeds {limit}")
    def test_one_far_miss(self, distance, c, limit):
        p = np.where(Y.max() == Y, Y + distance, Y)
        assert m.c_index(Y, p) == c and (m.mse(Y, p) > m.mae(Y, p)) == (distance > limit)

    @geometry.claims(
        "loses a whole pair, ${lost}$",
        "swap all {swaps} pairs of neighbours and ${left}$, or {decimal}, remains",
    )
    def test_neighbour_swaps(self, lost, swaps, left, decimal):
        assert m.c_index(Y, solutions.nudge_past.function(Y)["y_pred"]) == 275 / 276 == approx(1 - lost)
        assert m.c_index(EVEN, EVEN.reshape(swaps, 2)[:, ::-1].ravel()) == left == rounded(decimal)

    @geometry.claims("MSE get while the C-index is {c}", "the MSE is $d^2$")
    def test_a_shift_costs_its_square(self, c):
        assert (m.c_index(Y, Y + 30), m.mse(Y, Y + 30)) == (c, approx(900))

    @geometry.claims(
        "with the MAE under {limit}",
        "With {n} evenly spaced",
        "a block of {small} gives a C-index of {c_small} at an MAE of {mae}",
        "A block of {large} gives {c_large} ... at an MSE of {mse}",
    )
    def test_flattened_blocks(self, limit, n, small, c_small, mae, large, c_large, mse):
        def flattened(size):
            return np.where(np.abs(np.arange(24) - 11.5) < size / 2, -1e-9 * EVEN, EVEN)

        assert len(EVEN) == n and all(sum(flattened(size) != EVEN) == size for size in (small, large))
        assert m.c_index(EVEN, flattened(small)) == rounded(c_small)
        assert m.mae(EVEN, flattened(small)) == rounded(mae) and mae < limit == round(mae, 1)
        assert m.c_index(EVEN, flattened(large)) == rounded(c_large) and c_large < 0.5
        assert m.mse(EVEN, flattened(large)) == rounded(mse)

    @pytest.mark.parametrize("shift", [-12, 12])
    @geometry.claims("the Brier score heads for {limit}")
    def test_sliding_to_one_end(self, shift, limit):
        p = probability.sigmoid(probability.logit(PROB) + shift)
        assert m.auc(CLASS, p) == m.auc(CLASS, PROB) and m.brier(CLASS, p) == approx(limit, abs=1e-3)
        assert m.calibration_error(CLASS, p) > 5 * m.calibration_error(CLASS, PROB)

    @geometry.claims(
        "Predicting {middle} for everyone gives a Brier score of {coin}",
        "a narrow band at {middle}",
        "The Brier score is {brier} and the AUC is {auc}",
        "calibration error is near {error}: ... all of them say {middle}",
        "the AUC falls back towards {chance}",
        "same band at {aside} has a Brier score of {worse}",
        "better Brier score than {coin}",
    )
    def test_the_narrow_band(self, middle, coin, brier, auc, error, chance, aside, worse):
        band = np.linspace(-0.002, 0.002, 24)
        assert m.brier(SORTED, middle) == coin
        assert (m.brier(SORTED, middle + band), m.auc(SORTED, middle + band)) == (rounded(brier), auc)
        assert m.calibration_error(SORTED, middle + band) == approx(error, abs=0.01)
        assert m.brier(SORTED, aside + band) == rounded(worse)
        shuffled = np.tile([0.0, 1], 12)
        assert m.calibration_error(shuffled, middle + band) < 0.01
        assert m.auc(shuffled, middle + band) == approx(chance, abs=0.05)

    @geometry.claims(
        "with the AUC still at {auc}",
        "negatives at {low} and all the positives at {high}, and both metrics are {both}",
    )
    def test_the_brier_score_is_never_below_the_calibration_error(self, auc, low, high, both):
        assert all(m.brier(y, p) >= m.calibration_error(y, p) - 1e-15 for y, p in random_probabilities())
        p = np.where(SORTED, high, low)
        assert (m.brier(SORTED, p), m.calibration_error(SORTED, p), m.auc(SORTED, p)) == approx(
            (low**2, low**2, auc)
        )
        assert m.brier(SORTED, p) == rounded(both)


class TestBinary:
    strep, mammogram, never = (story.counts for story in PRESETS[1:])

    @binary.claims(
        "and is {accuracy} accurate",
        "catches {caught} of the {cancers} cancers",
        "calls back {alarms} of the {healthy} healthy women, so only {caught} of the {called} women",
        "The TPR is {tpr} and the precision {precision}",
    )
    def test_the_presets(self, accuracy, caught, cancers, alarms, healthy, called, tpr, precision):
        assert [story.counts for story in PRESETS] == [
            (250,) * 4,
            (601, 29, 52, 318),
            (901, 89, 1, 9),
            (990, 0, 10, 0),
        ]
        assert (m.accuracy(*self.never), m.tpr(*self.never)) == (accuracy, 0) and np.isnan(
            m.precision(*self.never)
        )
        assert (m.tpr(*self.mammogram), m.precision(*self.mammogram)) == (tpr, caught / called)
        assert self.mammogram == (healthy - alarms, alarms, cancers - caught, caught)
        assert m.precision(*self.mammogram) == rounded(precision)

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

    @binary.claims(
        "With a prior of {prior}, a point of TPR adds {by_tpr} points ... TNR adds {by_tnr}",
        "worth {ratio} times as much",
    )
    def test_a_point_of_tnr_is_worth_99_of_tpr(self, prior, by_tpr, by_tnr, ratio):
        base = m.accuracy(*self.mammogram)
        assert base == approx(prior * m.tpr(*self.mammogram) + (1 - prior) * m.tnr(*self.mammogram))
        gains = [100 * (m.accuracy(*c) - base) for c in ((901, 89, 0.9, 9.1), (910.9, 79.1, 1, 9))]
        assert gains == approx([by_tpr, by_tnr])
        assert gains[1] / gains[0] == approx(ratio)

    @binary.claims("normal distribution with a standard deviation of {sd}")
    def test_the_scores_are_normal(self, sd):
        y, score = scores.draw(1, 20_000, 0.5, 1.5).values()
        assert [score[y == each].std() for each in (0, 1)] == approx([sd, sd], abs=0.03)
        assert score[y == 1].mean() - score[y == 0].mean() == approx(1.5, abs=0.05)

    @binary.claims(
        "nothing is flagged, and the point is at ({x0}, {y0})",
        "everything is flagged, and the point is at ({x1}, {y1})",
        "becomes ({whole} − FPR, {whole} − TPR)",
        "the AUC becomes {whole} − AUC",
    )
    def test_the_curve_goes_up_or_right_and_turns_over_backwards(self, x0, y0, x1, y1, whole):
        for y, score in random_probabilities(30):
            forwards, backwards = (np.array(roc_points(ranking.cuts(y, score, way))) for way in (0, 1))
            assert (np.diff(forwards) >= 0).all() and forwards[:, [0, -1]].tolist() == [[x0, x1], [y0, y1]]
            assert backwards[:, ::-1] == approx(whole - forwards)
            assert np.trapezoid(forwards[1], forwards[0]) == approx(m.c_index(y, score))
            assert ranking.auc_of_scores(y, score, 1) == approx(whole - m.auc(y, score))

    @binary.claims("Turn Samples down to {fewest}", "The grid is drawn for up to {most} cases of a class")
    def test_the_grid_of_tiles(self, fewest, most):
        def lines(n):
            y, score = np.repeat([0.0, 1], n), np.arange(2.0 * n)
            return len(roc_pairs.function(y, score, 0, 0).marks[2].channels["x"])

        assert (lines(most), lines(most + 1)) == (most + 1, 0) and fewest == SLIDERS["size"].low

    @binary.claims("the {credit} credit for a tie")
    def test_a_tie_is_one_diagonal_step(self, credit):
        assert np.array(roc_points(ranking.cuts(np.array([0, 1]), np.array([3.0, 3])))).tolist() == [
            [0, 1],
            [0, 1],
        ]
        assert m.auc([0, 1], [0.3, 0.3]) == credit

    @binary.claims(
        "dashed diagonal, and scores {chance}",
        "about the prior here, not {chance}",
        "at a separation of {gap}",
        "the AUC is near {chance}",
        "with {few} samples to see how far from {chance} luck ... again with {many}",
        "A classifier far below {chance}",
    )
    def test_no_separation(self, chance, gap, few, many):
        small, large = (
            [m.auc(*scores.draw(seed, n, 0.5, gap).values()) for seed in range(50)] for n in (few, many)
        )
        assert np.abs(np.subtract(large, chance)).max() < 0.06 and np.ptp(small) > 0.5
        assert np.mean(
            [m.average_precision(*scores.draw(s, 1000, 0.2, 0).values()) for s in range(20)]
        ) == approx(0.2, abs=0.02)
        assert (few, many) == (SLIDERS["size"].low, SLIDERS["size"].high)

    @binary.claims(
        "take {n} samples, and lower the prior from {start} to {end}",
        "now {odds} negatives for each positive, so ... {odds} times as many",
    )
    def test_rare_positives(self, n, start, end, odds):
        even, rare = (scores.draw(scores.START["noise"], n, prior, 1.5).values() for prior in (start, end))
        assert m.auc(*rare) == approx(m.auc(*even), abs=0.03)
        assert m.average_precision(*rare) < m.average_precision(*even) / 2
        assert start == scores.START["balance"] and n <= SLIDERS["size"].high
        assert (1 - end) / end == approx(odds)


class TestChoosing:
    @choosing.claims("that holds {share} of the points")
    def test_typical_errors(self, share):
        worse = np.where(np.abs(P - Y) == np.abs(P - Y).max(), Y + 9, P)
        assert m.median_absolute_error(Y, worse) == m.median_absolute_error(Y, P) and m.rmse(
            Y, worse
        ) > m.rmse(Y, P)
        assert m.rmse(Y, P) > m.mae(Y, P) and m.rmse(Y, Y + 2 * np.sign(P)) == approx(
            m.mae(Y, Y + 2 * np.sign(P))
        )
        assert np.mean(np.abs(P - Y) <= m.median_absolute_error(Y, P)) == share

    @choosing.claims(
        "If the errors average {bias}, a shift of $d$ adds $d^2$",
        "a variance of {variance}, so a shift of {shift} takes a whole unit off",
    )
    def test_a_shift_takes_its_square_off_r2(self, bias, variance, shift):
        assert (
            m.r2(Y, P + shift) == approx(m.r2(Y, P) - 1)
            and m.r2(Y, P + shift) < 0
            and m.r2(Y, P + 100) < -9000
        )
        assert (np.mean(P - Y), np.var(Y)) == approx((bias, variance))

    @choosing.claims(
        "charges {of_mse} a square",
        r"and $1-\tau$ of each that overshoots",
        "is {of_mse} the MSE",
        r"At $\tau = {tau}$ the pinball loss ... is {of_mae} the MAE",
    )
    def test_huber_and_pinball_at_their_limits(self, of_mse, tau, of_mae):
        assert (m.huber(Y, P, 3), m.pinball(Y, P, tau)) == approx(
            (of_mse * m.mse(Y, P), of_mae * m.mae(Y, P))
        )
        # Errors that average zero would pass at any tau.
        assert m.pinball(Y, P + 1, tau) == approx(of_mae * m.mae(Y, P + 1))
        assert (m.pinball([1], [0], 0.8), m.pinball([0], [1], 0.8)) == approx((0.8, 0.2))

    @choosing.claims("promise that {seen} in {of} will be seen ... pinball loss at {tau}")
    def test_each_loss_picks_its_constant(self, seen, of, tau):
        waits = constant.waits.function()["minutes"]
        guesses = np.union1d(np.linspace(0, 60, 601), [*waits, waits.mean()])

        def best(loss, *more):
            return guesses[np.argmin([loss(waits, guess, *more) for guess in guesses])]

        assert (best(m.mse), best(m.mae)) == (waits.mean(), np.median(waits))
        for share in (0.1, 0.35, tau):
            assert best(m.pinball, share) == np.quantile(waits, share, method="inverted_cdf")
        assert seen / of == tau

    @choosing.claims("A penalty above {top} is drawn at the top edge")
    def test_the_top_of_the_log_loss_figure(self, top):
        plot = log_loss_figure.function(CLASS, PROB, defaultdict(str))
        assert plot.y.high == top

    @choosing.claims(
        "the truth {one} chance in {few} and the penalty is {penalty}",
        "Give it {one} in {many} and the penalty {grows}",
        "The Brier square, {square} for the first",
        "exactly {no} or {yes} costs nothing",
        "charges about {clipped} for such a case",
        "worse than a coin’s {coin}",
        "One case in {n} can add at most ${most}$",
    )
    def test_one_confident_mistake(
        self, one, few, penalty, many, grows, square, no, yes, clipped, coin, n, most
    ):
        assert (m.log_loss([1], [one / few]), m.brier([1], [one / few])) == (
            rounded(penalty),
            rounded(square),
        )
        assert m.log_loss([1], [one / many]) == approx(grows * m.log_loss([1], [one / few]))
        assert (m.log_loss([0, 1], [no, yes]), m.log_loss([0, 1], [no, no])) == (0, np.inf)
        assert sk.log_loss([1], [0.0], labels=[0, 1]) == rounded(clipped)
        assert m.log_loss(CLASS, 0.5) == rounded(coin)
        assert m.brier(SORTED, SORTED + one_error(1)) == most == 1 / n

    @pytest.mark.parametrize("c", [0.2, 0.7, 0.95])
    @choosing.claims(r"has the slope $(p-c)/(p\,(1-p))$", "{proper} of the curves are lowest")
    def test_honesty(self, c, proper):
        assert honesty.expected_brier(c, GRID) == approx((GRID - c) ** 2 + c * (1 - c))
        losses = (honesty.expected_brier, honesty.expected_log_loss, honesty.expected_absolute)
        assert [GRID[np.argmin(loss(c, GRID))] for loss in losses] == approx([c, c, round(c)])
        assert sum(GRID[np.argmin(loss(c, GRID))] == approx(c) for loss in losses) == proper
        slope = (honesty.expected_log_loss(c, 0.4 + 1e-7) - honesty.expected_log_loss(c, 0.4)) / 1e-7
        assert slope == approx((0.4 - c) / 0.24, rel=1e-4)

    @choosing.claims("round {chance} up to certainty")
    def test_the_absolute_error_rewards_certainty(self, chance):
        assert GRID[np.argmin(honesty.expected_absolute(chance, GRID))] == 1

    @choosing.claims("first essay’s {count} bins", "less {factor} their covariance")
    def test_the_brier_score_adds_up(self, count, factor):
        for y, p in random_probabilities():
            three = m.calibration_error(y, p) - calibration.resolution(y, p) + calibration.uncertainty(y)
            assert three + calibration.within_bin(y, p) == approx(m.brier(y, p))
        assert calibration.within_bin(CLASS, np.repeat([0.2, 0.7], 12)) == approx(0)
        bins = calibration.equal_count_bins(CLASS, PROB)
        spread, luck = PROB - bins.predicted[bins.member], CLASS - bins.observed[bins.member]
        assert calibration.within_bin(CLASS, PROB) == approx(np.mean(spread**2 - factor * spread * luck))
        assert len(bins.count) == count

    @choosing.claims("its true error is {error}")
    def test_a_calibrated_model_has_no_true_error(self, error):
        rows = runpy.run_path(str(MAKE_DATA))["calibrated"](50_000)
        assert m.ece(*np.loadtxt(rows[1:], delimiter=",").T) == approx(error, abs=0.01)

    def test_bins_move_the_ece(self):
        y, p = np.loadtxt(ROOT / "content/data/calibrated.csv", delimiter=",", skiprows=1).T
        errors = [m.ece(y, p, bins) for bins in (1, 5, 10, 20, 40)]
        assert errors == sorted(errors) and errors[-1] > 3 * errors[0]
        assert m.ece([1, 0], [0.1, 0.9], 1) == 0 < m.ece([1, 0], [0.1, 0.9], 2)

    @choosing.claims("F1 rises with the prior, and falls to {f1}", "falls to {mcc} at both ends")
    def test_three_metrics_as_the_prior_moves(self, f1, mcc):
        p = np.linspace(1e-9, 1 - 1e-9, 99)
        shares = ((1 - p) * 0.95, (1 - p) * 0.05, p * 0.14, p * 0.86)
        assert m.balanced_accuracy(*shares) == approx(0.905)
        assert (np.diff(m.f1(*shares)) > 0).all() and m.f1(*shares)[0] == approx(f1, abs=1e-6)
        assert m.mcc(*shares)[[0, -1]] == approx(mcc, abs=1e-3) and m.mcc(*shares[::-1]) == approx(
            m.mcc(*shares)
        )

    @choosing.claims(r"the slope $(1-\pi)/(k\,\pi)$")
    def test_the_cheapest_threshold_is_where_the_line_touches(self):
        cuts, thresholds = ranking.cuts(*scores.draw(1, 200, 0.3, 1.5).values()), []
        x, y = roc_points(cuts)
        for k in (0.5, 2, 10):
            assert costs(cuts, k) == approx(k * 0.3 * (1 - y) + 0.7 * x)
            best = np.argmin(costs(cuts, k))
            assert (y <= y[best] + 0.7 / (k * 0.3) * (x - x[best]) + 1e-12).all()
            thresholds.append(cuts.threshold[best])
        assert thresholds[0] > thresholds[1] > thresholds[2]

    @choosing.claims(
        "an expected cost of $1-p$",
        r"act when $p \ge 1/(1+k)$",
        "a risk of $t = {t}$ ... a miss is worth {k} false alarms",
    )
    def test_calibrated_risks_need_no_search(self, t, k):
        rng = np.random.default_rng(0)
        p = rng.random(200_000)
        cuts = ranking.cuts((rng.random(len(p)) < p) * 1.0, p)
        assert cuts.threshold[np.argmin(costs(cuts, k))] == approx(t, abs=0.02)
        assert m.net_benefit([1] + [0] * k, [1] * (1 + k), t) == 0

    @choosing.claims("a few {order} times, and keep the middle {middle}", "test sets of {cases} cases")
    def test_the_bootstrap_interval(self, order, middle, cases):
        results, (low, high) = bootstrap.resampled(cases, 1), bootstrap.interval(cases, 1)
        assert 2 * order <= len(results) < 10 * order and cases == bootstrap.test_set.function()["cases"]
        assert np.mean((low <= results) & (results <= high)) == rounded(middle)

    @choosing.claims(
        "{narrower} it takes {factor} times the cases", "more often than {misses} time in {tries}"
    )
    def test_the_bootstrap_narrows_and_is_too_narrow_when_small(self, narrower, factor, misses, tries):
        widths = [
            np.mean([bootstrap.interval_width(n, draw) for draw in range(20)]) for n in (80, 80 * factor)
        ]
        assert widths[0] / widths[1] == approx(1 / narrower, rel=0.1) and factor == narrower**-2
        intervals = np.array([bootstrap.interval(10, draw) for draw in range(500)])
        missed = np.mean((intervals[:, 0] > bootstrap.TRUE_MAE) | (intervals[:, 1] < bootstrap.TRUE_MAE))
        assert misses / tries == 1 / 20 and 0.07 < missed < 0.2

    @choosing.claims(
        "using {count} measurements", "fitted on {fitted} of the cases ... for the other {held_out}"
    )
    def test_the_real_model(self, count, fitted, held_out):
        kept = np.loadtxt(ROOT / "content/data/breast_cancer.csv", str, delimiter=",")[1:]
        share = len(kept) / len(datasets.load_breast_cancer().target)
        assert (1 - share, share) == approx((fitted, held_out), abs=0.001)
        assert len(runpy.run_path(str(MAKE_DATA))["FEATURES"]) == count

    def test_the_data_files_come_from_the_script(self, tmp_path):
        subprocess.run([sys.executable, MAKE_DATA, tmp_path], check=True)
        for name in ("breast_cancer.csv", "calibrated.csv"):
            made, kept = (
                np.loadtxt(f / name, str, delimiter=",")[1:] for f in (tmp_path, ROOT / "content/data")
            )
            assert list(made[:, 0]) == list(kept[:, 0])
            assert made[:, 1].astype(float) == approx(kept[:, 1].astype(float), abs=1e-5)


class TestTheGuard:
    @pytest.fixture
    def essay(self, tmp_path):
        def write(text):
            (tmp_path / "post.md").write_text(text, "utf-8")
            return Essay(tmp_path / "post.md")

        return write

    @pytest.mark.parametrize(
        "text", ["7", "0.42", "−3", "70%", "1,000", "$1/276$", "½", "nine", "half", "three times", "20th"]
    )
    def test_a_new_number_is_reported_with_its_line(self, essay, text):
        (report,) = essay(f"# Title\n\nIt is *{text}*.").unclaimed()
        assert "post.md:3: " in report

    def test_what_is_not_prose_is_left_alone(self, essay):
        text = (
            "---\ndate: 2026-12-25\n---\n:goal: r2 < 0\nF1, $R^2$, {value}`a.2`, [two rows](#part-2)\n$$1$$"
        )
        assert essay(text).unclaimed() == []

    def test_skipped_words_are_not_covered(self, essay):
        post = essay("From 1 by way of 5 to 9.")
        post.states("From 1 ... to 9")
        assert [report.split()[1] for report in post.unclaimed()] == ["5"]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("From 1. To 1.", "no longer says"),
            ("From 1 to 1. " * 2, "each says"),
            ("From 1 to 2.", "but was 1"),
        ],
    )
    def test_a_template_finds_one_consistent_sentence(self, essay, text, message):
        with pytest.raises(pytest.fail.Exception, match=message):
            essay(text).read("From {x} ... to {x}")

    def test_a_hole_must_be_used(self, essay):
        @essay("It is 3.").claims("It is {x}")
        def idle(x):
            pass

        with pytest.raises(pytest.fail.Exception, match="never uses x"):
            idle()

    @pytest.mark.parametrize(
        ("text", "near", "far"), [("0.30", 0.304, 0.306), ("9%", 0.094, 0.096), ("36", 36.4, 36.6)]
    )
    def test_rounding_is_to_the_digits_printed(self, essay, text, near, far):
        said = essay(f"It is {text}.").read("It is {x}")["x"]
        assert near == rounded(said) != far and near != said
