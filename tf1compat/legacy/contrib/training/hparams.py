"""Restores tf.contrib.training.HParams: named settings, each of which keeps the type of its first value."""

import json
import numbers
from collections.abc import Mapping
from typing import Any

from tensorflow.compat.v1 import compat
from tensorflow.python.framework import ops

from tf1compat.legacy.contrib.training.hparam_parser import parse_values
from tf1compat.legacy.contrib.training.hparam_proto import HParamDef

__all__ = ["HParams"]

# Both list the narrowest type first, since a bool is an int and an int is a number.
_TYPE_FAMILIES = (bool, str | bytes, numbers.Integral, numbers.Number, object)
_PROTO_KINDS = ((bool, "bool"), (int, "int64"), (str | bytes, "bytes"), (float, "float"))


class HParams:
    """Each keyword becomes an attribute. The two private attributes keep their names, so that old pickles load."""

    def __init__(self, hparam_def: Any = None, model_structure: Any = None, **kwargs: Any) -> None:
        # Name -> (the type of its value or elements, whether it is a list).
        self._hparam_types: dict[str, tuple[type, bool]] = {}
        self._model_structure = model_structure
        if hparam_def:
            if not isinstance(hparam_def, HParamDef):
                raise AssertionError("hparam_def must be an HParamDef. Pass a dict as keywords: HParams(**values).")
            if kwargs:
                raise ValueError("HParams takes either hparam_def or keywords, not both.")
            kwargs = {name: _from_field(field) for name, field in hparam_def.hparam.items()}
        for name, value in kwargs.items():
            self.add_hparam(name, value)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"The name {name!r} is taken. To change a hyperparameter, use set_hparam.")
        is_list = isinstance(value, list | tuple)
        if is_list and not value:
            raise ValueError(f"{name} cannot start as an empty list: its type is taken from its first element.")
        self._hparam_types[name] = (type(value[0] if is_list else value), is_list)
        setattr(self, name, value)

    def set_hparam(self, name: str, value: Any) -> None:
        """Changes an existing hyperparameter to a value that fits its type."""
        setattr(self, name, self._cast_to_declared_type(name, value))

    def del_hparam(self, name: str) -> None:
        if hasattr(self, name):
            delattr(self, name)
            del self._hparam_types[name]

    def parse(self, values: str) -> "HParams":
        """Applies assignments such as `rate=0.1,sizes=[8,2]`."""
        kinds = {name: kind for name, (kind, _) in self._hparam_types.items()}
        return self.override_from_dict(parse_values(values, kinds))

    def parse_json(self, values_json: str) -> "HParams":
        return self.override_from_dict(json.loads(values_json))

    def override_from_dict(self, values_dict: Mapping[str, Any]) -> "HParams":
        for name, value in values_dict.items():
            self.set_hparam(name, value)
        return self

    def set_from_map(self, values_map: Mapping[str, Any]) -> "HParams":
        return self.override_from_dict(values_map)

    def set_model_structure(self, model_structure: Any) -> None:
        self._model_structure = model_structure

    def get_model_structure(self) -> Any:
        return self._model_structure

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def get(self, key: str, default: Any = None) -> Any:
        """The value of `key`, or `default`. A default must fit the hyperparameter's type, even if it is not used."""
        if key not in self._hparam_types:
            return default
        if default is not None:
            self._cast_to_declared_type(key, default)
        return getattr(self, key)

    def to_json(self, indent: int | None = None, separators: Any = None, sort_keys: bool = False) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def to_proto(self, export_scope: str | None = None) -> Any:
        message = HParamDef()
        for name, (kind, is_list) in self._hparam_types.items():
            stored_as = next((label for family, label in _PROTO_KINDS if issubclass(kind, family)), None)
            if stored_as is None:
                raise ValueError(f"{name} has the type {kind.__name__}, which an HParamDef cannot hold.")
            encode = compat.as_bytes if stored_as == "bytes" else kind
            if is_list:
                getattr(message.hparam[name], f"{stored_as}_list").value.extend(map(encode, getattr(self, name)))
            else:
                setattr(message.hparam[name], f"{stored_as}_value", encode(getattr(self, name)))
        return message

    @staticmethod
    def from_proto(hparam_def: Any, import_scope: str | None = None) -> "HParams":
        return HParams(hparam_def)

    def __contains__(self, key: str) -> bool:
        return key in self._hparam_types

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.values().items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({sorted(self.values().items())})"

    def _cast_to_declared_type(self, name: str, value: Any) -> Any:
        if name not in self._hparam_types:
            raise KeyError(f"There is no hyperparameter {name!r}. To make one, use add_hparam.")
        kind, is_list = self._hparam_types[name]
        if isinstance(value, list) != is_list:
            raise ValueError(f"{name} takes {'a list' if is_list else 'one value'}, but was given {value!r}.")
        return [_cast(name, kind, item) for item in value] if is_list else _cast(name, kind, value)


def _cast(name: str, kind: type, value: Any) -> Any:
    """Converts only where nothing is lost: an int becomes a float, but a float does not become an int."""
    if kind is type(None) or type(value) is kind:
        return value
    family = next(family for family in _TYPE_FAMILIES if issubclass(kind, family))
    if isinstance(value, bool) or not isinstance(value, family):
        raise ValueError(f"{name} takes values of type {kind.__name__}, and {value!r} is not one.")
    return kind(value)


def _from_field(field: Any) -> Any:
    kind = field.WhichOneof("kind")
    stored = getattr(field, kind)
    decode = compat.as_str if kind.startswith("bytes") else lambda value: value
    return [decode(item) for item in stored.value] if kind.endswith("_list") else decode(stored)


ops.register_proto_function("hparams", HParamDef, to_proto=HParams.to_proto, from_proto=HParams.from_proto)
