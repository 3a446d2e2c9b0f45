import numpy as np


def put(column, row, value):
    return np.where(np.arange(len(column)) == row, value, column)
