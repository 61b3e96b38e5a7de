"""Check the points, targets and counts that public functions take."""

from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Table = Any  # anything array-like; numpy's ArrayLike leaves out fractions and decimals


def as_examples(points: Table, targets: Table) -> tuple[Array, NDArray[np.bool_]]:
    """Points as rows by inputs, and targets as booleans, or a ValueError that says why not."""
    rows, fire = as_points(points), as_targets(targets)
    if len(rows) != len(fire):
        raise ValueError(f"mismatched lengths: {len(rows)} points but {len(fire)} targets")
    return rows, fire


def as_points(points: Table, name: str = "points") -> Array:
    """A table of finite numbers. What no machine type holds exactly stays a Python object."""
    rows = _as_array(points, name)
    if rows.ndim != 2:
        raise ValueError(f"{name} must be rows of inputs, such as [[0], [1]], not {rows.ndim}-D")
    if rows.dtype.kind == "f" and np.abs([rows.min(), rows.max()]).max() < np.float64(2**53):
        return rows
    if rows.dtype.kind in "biu":
        return rows
    if rows.dtype.kind == "f" and isinstance(points, np.ndarray) and np.isfinite(rows).all():
        return rows
    # numpy rounds a huge integer that shares a list with a float, so look at the originals.
    rows = np.array(points, dtype=object)
    for (row, _), value in np.ndenumerate(rows):
        if not isinstance(value, Real | Decimal | np.bool_):
            raise ValueError(f"{name} must be numbers, but row {row} holds {value!r}")
        if not isinstance(value, Rational) and (value != value or abs(value) == np.inf):
            found = "NaN" if value != value else "infinity"
            raise ValueError(f"{name} must be finite, but row {row} holds {found}")
    return rows


def as_targets(targets: Table) -> NDArray[np.bool_]:
    """True where the neuron should fire, from 0/1, False/True or −1/+1."""
    labels = _as_array(targets, "targets")
    if labels.ndim != 1:
        raise ValueError(f"targets must be one flat list, a label per row, not {labels.ndim}-D")
    fire: NDArray[np.bool_] = labels == 1
    silent = len(labels) - np.count_nonzero(fire)
    if silent == np.count_nonzero(labels == 0) or silent == np.count_nonzero(labels == -1):
        return fire
    classes = list(dict.fromkeys(labels.tolist()))
    if any(label != label for label in classes):
        raise ValueError("targets hold NaN")
    if len(classes) > 2:
        raise ValueError(f"targets hold a third class: {classes[:3]}; a neuron tells two apart")
    raise ValueError(f"targets must be 0/1, False/True or -1/+1, not {classes}")


def check_whole(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")


def _as_array(values: Table, name: str) -> Array:
    if isinstance(values, np.ndarray) and hasattr(values, "mask") and values.mask.any():
        raise ValueError(f"{name} have masked values; drop those rows, or fill them in")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} are ragged: the rows differ in length") from None
    if array.size == 0:
        raise ValueError(f"{name} are empty")
    return array
