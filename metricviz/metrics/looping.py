"""Lets a function of the package test and loop on data, as an author's may."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from metricviz.errors import ENGINE

Function = TypeVar("Function", bound=Callable[..., Any])


def loops_on_data(function: Function) -> Function:
    """The tracer rewrites no code whose path starts with the package's, so this spells the path otherwise."""
    parent = Path(ENGINE).parent
    within = Path(function.__code__.co_filename).relative_to(parent)
    function.__code__ = function.__code__.replace(co_filename=f"{parent}/./{within}")
    return function
