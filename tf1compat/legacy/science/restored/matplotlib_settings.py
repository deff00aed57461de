"""Matplotlib's old settings and style names."""

import functools
import re
from collections.abc import Mapping
from typing import Any

from tf1compat.legacy.science.adapters import Function, converting, rewriting
from tf1compat.legacy.science.tables.matplotlib import REMOVED_SETTINGS


def _renamed_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    current = {}
    for old_key, value in settings.items():
        if key := REMOVED_SETTINGS.get(old_key, old_key):
            is_list_of_lines = key.endswith(".preamble") and isinstance(value, list | tuple)
            current[key] = "\n".join(value) if is_list_of_lines else value
    return current


def setting_one(set_item: Function) -> Function:
    """Lets `rcParams[key] = value` take renamed keys, and ignore removed ones."""

    @functools.wraps(set_item)
    def call(self: Any, key: str, value: Any) -> None:
        for setting in _renamed_settings({key: value}).items():
            set_item(self, *setting)

    return call


def rc(set_group: Function) -> Function:
    @functools.wraps(set_group)
    def call(group: Any, **values: Any) -> None:
        for each in [group] if isinstance(group, str) else group:
            for key, value in _renamed_settings({f"{each}.{name}": value for name, value in values.items()}).items():
                todays_group, _, name = key.rpartition(".")
                set_group(todays_group, **{name: value})

    return call


def _renamed_style(style: Any) -> Any:
    if isinstance(style, list | tuple):
        return [_renamed_style(each) for each in style]
    if isinstance(style, str):
        return re.sub(r"^seaborn(?=(-[a-z]+)*$)", "seaborn-v0_8", style)
    return _renamed_settings(style) if isinstance(style, dict) else style


def taking_old_styles(function: Function) -> Function:
    return rewriting(function, converting(_renamed_style))
