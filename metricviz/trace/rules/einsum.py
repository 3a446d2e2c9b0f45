"""np.einsum, as products and sums of two operands at a time."""

from typing import Any

import numpy as np

from metricviz.arrays import example
from metricviz.trace.rules.core import count, kind_of, lengths, reshaped, rule, traced, view
from metricviz.trace.rules.indexing import cells, placed
from metricviz.trace.rules.shapes import transposed
from metricviz.trace.tape import refuse


def _arranged(a: Any, letters: str, order: str) -> Any:
    """With an axis for each letter of `order`, of length 1 where it had none."""
    sizes = dict(zip(letters, lengths(a), strict=True))
    present = [letter for letter in order if letter in sizes]
    if len(present) < len(letters):  # a repeated letter takes a diagonal
        a = cells(a, *(placed(count(sizes[each]), present[::-1].index(each)) for each in letters))
    else:
        a = transposed(a, [letters.index(letter) for letter in present])
    return reshaped(a, [sizes.get(letter, 1) for letter in order])


@rule(np.einsum)
def _einsum(subscripts: Any, *operands: Any, optimize: Any = False) -> Any:
    if not isinstance(subscripts, str) or "." in subscripts:
        refuse("np.einsum without a letter for each axis", 'Name them all, as in "ij,jk->ik".')
    expected = np.einsum(subscripts, *example(operands))  # raises numpy's own errors
    given, arrow, wanted = subscripts.replace(" ", "").partition("->")
    terms = given.split(",")
    if not arrow:
        wanted = "".join(sorted(letter for letter in "".join(terms) if given.count(letter) == 1))
    result, held = None, ""
    for i, (operand, letters) in enumerate(zip(operands, terms, strict=True)):
        order, needed = "".join(dict.fromkeys(held + letters)), wanted + "".join(terms[i + 1 :])
        factor = _arranged(traced(operand).astype(expected.dtype), letters, order)
        result = factor if result is None else _arranged(result, held, order) * factor
        held = "".join(letter for letter in order if letter in needed)
        if held != order:
            result = np.sum(result, tuple(axis for axis, letter in enumerate(order) if letter not in held))
    result = _arranged(result != 0 if kind_of(expected) == "b" else result, held, wanted)
    is_view = wanted and len(operands) == 1 and set(wanted) == set(given)
    return view(operands[0], result) if is_view else result
