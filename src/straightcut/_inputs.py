"""Check the points, targets and counts that public functions take."""

from decimal import Decimal
from itertools import chain
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
ArrayLike = Any  # numpy's own leaves out fractions and decimals

SHORT_FLOATS = (np.float16, np.float32)
MAX_EXPONENT = 10_000  # Decimal("1e999999999") is short to write, but not to add up exactly


def as_examples(points: ArrayLike, targets: ArrayLike) -> tuple[Array, NDArray[np.bool_]]:
    """Points as rows by inputs, and targets as booleans, or a ValueError that says why not."""
    rows, fire = as_points(points), as_targets(targets)
    if len(rows) != len(fire):
        raise ValueError(f"mismatched lengths: {len(rows)} points but {len(fire)} targets")
    return rows, fire


def as_points(points: ArrayLike, name: str = "points") -> Array:
    """A table of finite numbers. What no machine type holds exactly stays a Python object."""
    points = _from_frame(points)
    rows = _as_array(points, name)
    if rows.ndim != 2:
        raise ValueError(f"{name} must be rows of inputs, such as [[0], [1]], not {rows.ndim}-D")
    if rows.dtype.kind in "biu":
        return rows
    listed = isinstance(points, list | tuple)
    if rows.dtype.kind == "f":
        largest = np.float64(max(-rows.min(), rows.max()))
        # To give a list one type, numpy rounds its huge integers and pads its short floats.
        if largest < np.inf and not (listed and (largest >= 2**53 or _is_padded(points, rows))):
            return rows
    originals = enumerate(points if listed else rows)
    return np.array([[_number(v, name, row) for v in values] for row, values in originals], object)


def as_targets(targets: ArrayLike) -> NDArray[np.bool_]:
    """True where the neuron should fire, from 0/1, False/True or −1/+1."""
    labels = _as_array(targets, "targets")
    if labels.ndim != 1:
        raise ValueError(f"targets must be one flat list, a label per row, not {labels.ndim}-D")
    if labels.dtype.kind not in "biuf":
        for row, label in enumerate(labels):
            if not _is_number(label):
                raise ValueError(
                    f"targets must be 0/1, False/True or -1/+1, but row {row} holds {label}"
                )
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


def is_finite(value: Any) -> bool:
    """Whether this is a number, and neither NaN nor infinity."""
    if isinstance(value, Decimal):
        return value.is_finite()
    if isinstance(value, Rational | np.bool_):
        return True
    return isinstance(value, float | np.floating) and bool(np.isfinite(value))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal | np.bool_) and not isinstance(value, np.timedelta64)


def _number(value: Any, name: str, row: int) -> Any:
    if not _is_number(value):
        raise ValueError(f"{name} must be numbers, but row {row} holds {value!r}")
    if not is_finite(value):
        found = "NaN" if "nan" in str(value).lower() else "infinity"
        raise ValueError(f"{name} must be finite, but row {row} holds {found}")
    if isinstance(value, Decimal) and abs(value.adjusted()) > MAX_EXPONENT:
        raise ValueError(f"{name} must have exponents within ±{MAX_EXPONENT:,}, unlike {value}")
    if isinstance(value, SHORT_FLOATS):
        return float(str(value))
    return value.item() if isinstance(value, np.generic) else value


def _is_padded(points: ArrayLike, rows: Array) -> bool:
    kinds = set(map(type, chain.from_iterable(points)))
    return any(kind in kinds and kind != rows.dtype for kind in SHORT_FLOATS)


def _from_frame(points: ArrayLike) -> ArrayLike:
    """A pandas or polars frame, as an array in which each column keeps its own values."""
    if not hasattr(points, "columns") or len(set(getattr(points, "dtypes", ()))) < 2:
        return points
    by_position = points.iloc if hasattr(points, "iloc") else points
    columns = [np.asarray(by_position[:, index]) for index in range(len(points.columns))]
    # 0.1 as a float32 must still be 0.1 beside a float64.
    columns = [c.astype(str).astype(float) if c.dtype in SHORT_FLOATS else c for c in columns]
    if all(c.dtype.kind in "biuf" and (abs(c.astype(float)) < 2**53).all() for c in columns):
        return np.column_stack(columns)
    return list(zip(*columns, strict=True))


def _as_array(values: ArrayLike, name: str) -> Array:
    if isinstance(values, np.ndarray) and hasattr(values, "mask") and values.mask.any():
        raise ValueError(f"{name} have masked values; drop those rows, or fill them in")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} are ragged: the rows differ in length") from None
    if array.size == 0:
        raise ValueError(f"{name} are empty")
    return array
