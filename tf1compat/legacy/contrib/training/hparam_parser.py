"""Restores tf.contrib.training.parse_values, which reads text such as `rate=0.1,sizes=[8,2],widths[3]=5`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

__all__ = ["parse_values"]

_TARGET = r"(?P<name>[a-zA-Z][\w.]*)(?:\[\s*(?P<index>\d+)\s*\])?"
_VALUE = r"(?:\[(?P<items>[^\]]*)\]|(?P<single>[^,\[]*))"
_ASSIGNMENT = re.compile(rf"{_TARGET}\s*=\s*{_VALUE}(?:,\s*|$)")
_BOOLEANS = {"true": True, "True": True, "false": False, "False": False}


def parse_values(values: str, type_map: Mapping[str, type], ignore_unknown: bool = False) -> dict[str, Any]:
    """Name -> value, of the type that `type_map` gives. Assignments to `name[index]` give {index: value}."""
    parsed: dict[str, Any] = {}
    for assignment in _assignments(values):
        name, index, items, single = assignment.group("name", "index", "items", "single")
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"There is no hyperparameter {name!r}. The known ones are: {', '.join(sorted(type_map))}")
        if items is None:
            value = _convert(name, type_map[name], single)
        elif index is None:
            value = [_convert(name, type_map[name], item) for item in items.replace(",", " ").split()]
        else:
            raise ValueError(f"{name}[{index}] is one element, and cannot be set to a list.")
        holder: Any = parsed if index is None else parsed.setdefault(name, {})
        key = name if index is None else int(index)
        if not isinstance(holder, dict) or key in holder:
            raise ValueError(f"{name!r} is set more than once in {values!r}.")
        holder[key] = value
    return parsed


def _assignments(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(text):
        assignment = _ASSIGNMENT.match(text, position)
        if not assignment:
            raise ValueError(f"Expected name=value or name=[value,...] at {text[position:]!r}.")
        position = assignment.end()
        yield assignment


def _convert(name: str, kind: type, text: str) -> Any:
    try:
        if kind is bool:
            return _BOOLEANS[text] if text in _BOOLEANS else bool(int(text))
        return kind(text)
    except ValueError:
        raise ValueError(f"{name} takes values of type {kind.__name__}, and {text!r} is not one.") from None
    except TypeError:
        raise TypeError(f"{name} has the type {kind.__name__}, which cannot be made from text.") from None
