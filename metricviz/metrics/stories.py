"""The presets of the confusion matrix: illustrative counts, and the words to speak of them."""

from typing import NamedTuple

from metricviz import Array, choose


class Story(NamedTuple):
    """Each phrase is in the past tense, which reads the same after one case as after many."""

    title: str
    counts: tuple[int, int, int, int]  # TN, FP, FN, TP
    case: str
    cases: str
    who: str
    positive: str
    negative: str
    flagged: str
    cleared: str


STORIES = [
    Story("Coin flip", (250, 250, 250, 250), "flip", "flips", "that",
          "landed heads", "landed tails", "got a call of heads", "got a call of tails"),
    Story("Strep test", (601, 29, 52, 318), "patient", "patients", "who",
          "had strep", "had no strep", "tested positive", "tested negative"),
    Story("Mammogram", (901, 89, 1, 9), "woman", "women", "who",
          "had cancer", "had no cancer", "got a call back", "got the all-clear"),
    Story("Always say no", (990, 0, 10, 0), "payment", "payments", "that",
          "proved fraudulent", "proved honest", "raised an alarm", "raised no alarm"),
    Story("", (0, 0, 0, 0), "case", "cases", "that",
          "belonged to class 1", "belonged to class 0", "got a prediction of 1", "got a prediction of 0"),
]  # fmt: skip


def words(story: Array, template: str) -> str:
    """Fill a template such as "{cases} {who} {positive}" from the current story."""
    return choose(story, [template.format(**each._asdict()) for each in STORIES])
