"""Dataclasses as numpy records with the same field names, so that one function reads either."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np


@functools.cache
def record_type(cls: type) -> np.dtype[Any]:
    """Numbers and nested dataclasses are kept; names, lists and other Python-only fields are left out.

    A field with `shape` in its metadata is a fixed-size array: of floats, unless it is a list of dataclasses.
    """
    hints = get_type_hints(cls)
    layout: list[tuple[Any, ...]] = []
    for field in dataclasses.fields(cls):
        hint = hints[field.name]
        if "shape" in field.metadata:
            listed = get_origin(hint) is list and dataclasses.is_dataclass(get_args(hint)[0])
            layout.append(
                (field.name, record_type(get_args(hint)[0]) if listed else np.float64, field.metadata["shape"])
            )
        elif isinstance(hint, type) and dataclasses.is_dataclass(hint):
            layout.append((field.name, record_type(hint)))
        elif hint is bool or hint is float:
            layout.append((field.name, hint))
        elif isinstance(hint, type) and issubclass(hint, int):
            layout.append((field.name, np.int64))
    return np.dtype(layout, align=True)


def pack(cls: type, values: Sequence[Any]) -> Any:
    """A record array of `values`. Its items go where compiled code expects a `cls`."""
    layout = record_type(cls)
    return np.array([_row(value, layout) for value in values], dtype=layout)


def _row(value: Any, layout: np.dtype[Any]) -> tuple[Any, ...]:
    return tuple(
        _row(getattr(value, name), layout[name]) if layout[name].names else getattr(value, name)
        for name in layout.names or ()
    )
