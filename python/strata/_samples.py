"""Real inputs, read from .npz files and held against a model's inputs."""

import os
import pathlib
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from strata import _core
from strata._arrays import numpy_dtype
from strata._comparing import Sample
from strata._random_inputs import Sizes, needed_inputs


def read_samples(
    samples: Sample | Iterable[Sample], graph: _core.Graph, given: Mapping[str, Any]
) -> Iterator[tuple[str, dict[str, Any], Sizes]]:
    """The name, the feed and the sizes of each sample. One is in memory at a time."""
    listed = [samples] if isinstance(samples, str | os.PathLike | Mapping) else samples
    for number, sample in enumerate(each for entry in listed for each in _expanded(entry)):
        name = f"sample {number}" if isinstance(sample, Mapping) else os.fspath(sample)
        try:
            feed, sizes = checked_feed({**given, **_arrays_of(sample)}, graph)
            if missing := [value for value in needed_inputs(graph) if value.name not in feed]:
                raise ValueError(f"it lacks the input {missing[0].name!r}, {missing[0].type}")
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from error
        yield name, feed, sizes


def checked_feed(arrays: Mapping[str, Any], graph: _core.Graph) -> tuple[dict[str, Any], Sizes]:
    """The arrays as the runtime takes them, and the sizes that they give the graph's dims."""
    inputs = {value.name: value for value in graph.inputs}
    feed: dict[str, Any] = dict(arrays)
    sizes: Sizes = {}
    for name, array in arrays.items():
        if name not in inputs:
            raise ValueError(f"the model has no input {name!r}; its inputs are: {', '.join(inputs)}")
        value = inputs[name]
        if not isinstance(array, np.ndarray | np.generic) or value.dtype is None:
            continue
        array = feed[name] = _restored(np.asarray(array), numpy_dtype(value.dtype))
        misfit = f"{name!r} is {array.dtype}{list(array.shape)}, but the model takes {value.type}"
        if array.dtype != numpy_dtype(value.dtype):
            raise ValueError(misfit)
        if value.shape is None:
            continue
        if len(value.shape) != array.ndim:
            raise ValueError(misfit)
        for dim, size in zip(value.shape, array.shape, strict=True):
            if dim.constant not in (None, size):
                raise ValueError(misfit)
            if dim.symbols and sizes.setdefault(str(dim), size) != size:
                raise ValueError(f"{misfit}, and {dim} is {sizes[str(dim)]}")
    return feed, sizes


def _restored(array: Any, dtype: np.dtype[Any]) -> Any:
    """An .npz file has strings of a fixed width, and plain bytes for the dtypes that NumPy lacks."""
    if dtype.kind == "O" and array.dtype.kind == "U":
        return array.astype(dtype)
    is_added_to_numpy = dtype.type.__module__ == "ml_dtypes"
    return array.view(dtype) if is_added_to_numpy and array.dtype == f"V{dtype.itemsize}" else array


def _expanded(sample: Sample) -> Iterable[Sample]:
    if isinstance(sample, Mapping) or not os.path.isdir(sample):
        return [sample]
    if files := sorted(pathlib.Path(sample).glob("*.npz")):
        return files
    raise ValueError(f"the folder {os.fspath(sample)} has no .npz file")


def _arrays_of(sample: Sample) -> Mapping[str, Any]:
    if isinstance(sample, Mapping):
        return sample
    with open(sample, "rb") as file:
        if not zipfile.is_zipfile(file):
            raise ValueError("it is not an .npz file; `numpy.savez(path, name=array)` writes one")
        file.seek(0)
        # The archive, its compression and each array's header fail in their own ways.
        try:
            return dict(np.load(file, allow_pickle=False))
        except Exception as error:
            raise ValueError(f"its arrays cannot be read: {error}") from error
