"""What a graph hands out as a `dict` or a `list`. It is a copy, so a write would be lost, and raises."""

from typing import Any, NoReturn


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("a graph never changes; use graph.edit(), and its set_attributes or metadata")


class _FrozenDict(dict[str, Any]):
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return dict, (dict(self),)


class _FrozenList(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return list, (list(self),)


def frozen(entries: dict[str, Any]) -> dict[str, Any]:
    return _FrozenDict(
        {key: _FrozenList(each) if isinstance(each, list) else each for key, each in entries.items()}
    )
