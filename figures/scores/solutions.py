"""Worked solutions. Each starts from the sample as its exercise first shows it."""

import metricviz as mv
from metricviz import Array

from .sample import draw

State = dict[str, Array]


@mv.action(sample="scores")
def no_separation(noise: Array, balance: Array) -> State:
    return {"size": 1000, "separation": 0, **draw(noise, 1000, balance, 0)}


@mv.action(sample="scores")
def turn_backwards() -> State:
    return {"backwards": True}


@mv.action(sample="scores")
def rare_positives(noise: Array, separation: Array) -> State:
    return {"size": 1000, "balance": 0.05, **draw(noise, 1000, 0.05, separation)}
