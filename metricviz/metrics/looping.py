"""Lets a function of the package test and loop on data, as an author's may."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from metricviz.errors import ENGINE

Function = TypeVar("Function", bound=Callable[..., Any])


def loops_on_data(function: Function) -> Function:
    """The tracer rewrites no code whose path starts with the package's, so this spells the path otherwise."""
    parent = os.path.dirname(ENGINE)
    within = os.path.relpath(function.__code__.co_filename, parent)
    function.__code__ = function.__code__.replace(co_filename=os.path.join(parent, os.curdir, within))
    return function
