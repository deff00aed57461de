"""What it takes to patch classes and callables that are written in C, such as NumPy's. It relies on CPython.

Nothing is written to an object unless the interpreter is seen to lay it out as this file expects.
"""

import contextlib
import ctypes
import gc
from collections.abc import Callable, Iterator
from typing import Any

Function = Callable[..., Any]

# Flags of a type.
_STATIC_BUILTIN = 1 << 1
_IMMUTABLE_TYPE = 1 << 8
_HAS_VECTORCALL = 1 << 11
# How a C function takes its arguments: METH_O, and METH_FASTCALL | METH_KEYWORDS.
_ONE_ARGUMENT = 0x08
_ARGUMENT_VECTOR = 0x82
# The numbers that CPython's stable interface gives to these slots of a type.
_SLOTS = {"__add__": 7, "__mul__": 29, "__sub__": 36, "__truediv__": 37, "__getitem__": 5}


class _TypeHead(ctypes.Structure):
    """The start of CPython's PyTypeObject."""

    _fields_ = (
        ("first_fields", ctypes.c_void_p * 7),
        ("vectorcall_offset", ctypes.c_ssize_t),
        ("further_fields", ctypes.c_void_p * 13),
        ("flags", ctypes.c_ulong),
    )


class _MethodDefinition(ctypes.Structure):
    """CPython's PyMethodDef."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def assign(owner: Any, name: str, value: Any) -> bool:
    """`setattr`, also on a class written in C. Says whether it could be done."""
    if isinstance(owner, type) and owner.__flags__ & _STATIC_BUILTIN:
        # From Python 3.12 on, `setattr` would write to a dictionary that the interpreter does not read.
        gc.get_referents(vars(owner))[0][name] = value
        _from_python("PyType_Modified", None, ctypes.py_object)(owner)
        return True
    with writable(owner) as can_write:
        if can_write:
            setattr(owner, name, value)
        return can_write


@contextlib.contextmanager
def writable(owner: Any) -> Iterator[bool]:
    """Lets `setattr` work on a class written in C. False on an interpreter that lays its types out differently."""
    if not isinstance(owner, type) or not owner.__flags__ & _IMMUTABLE_TYPE:
        yield True
    elif (head := _head(owner)) is None:
        yield False
    else:
        # Python 3.12 takes the second flag away when `__call__` is set, which would slow every instance down.
        kept = head.flags & (_IMMUTABLE_TYPE | _HAS_VECTORCALL)
        head.flags &= ~_IMMUTABLE_TYPE
        try:
            yield True
        finally:
            head.flags |= kept


def quick_operator(owner: type, name: str) -> Function:
    """`owner`'s operator `name`, in the form that is quickest to call. Ask before the operator is patched.

    Python calls `owner.__mul__` through a wrapper that packs the arguments twice, which takes longer than multiplying
    two scalars. The same C function as a method of one argument has no such cost.
    """
    if name not in _SLOTS or not hasattr(getattr(owner, name), "__objclass__"):
        return getattr(owner, name)
    address = _from_python("PyType_GetSlot", ctypes.c_void_p, ctypes.py_object, ctypes.c_int)(owner, _SLOTS[name])
    return _as_method(owner, name, address, _ONE_ARGUMENT)


def entry_point(function: object) -> ctypes.c_void_p | None:
    """The field in which a compiled callable keeps the C function that runs its calls (PEP 590), if it has one.

    While the field is empty, Python calls the `__call__` of the class.
    """
    head = _head(type(function))
    if (
        head is None
        or not head.flags & _HAS_VECTORCALL
        or not 0 < head.vectorcall_offset < type(function).__basicsize__
    ):
        return None
    return ctypes.c_void_p.from_address(id(function) + head.vectorcall_offset)


def direct_call(function: object, address: int) -> Function:
    """Calls `function` through the C function at `address`, whatever its entry point holds by then."""
    method: Any = _as_method(type(function), "__call__", address, _ARGUMENT_VECTOR)
    return method.__get__(function)


def replace_item(items: tuple[Any, ...], index: int, new: object) -> None:
    """Changes a tuple in place. The old item is never freed, since running code may be using it."""
    slot = ctypes.c_void_p.from_address(id(items) + tuple.__basicsize__ + index * tuple.__itemsize__)
    if slot.value == id(items[index]):
        _from_python("Py_IncRef", None, ctypes.py_object)(new)
        slot.value = id(new)


def _head(owner: type) -> _TypeHead | None:
    head = _TypeHead.from_address(id(owner))
    return head if head.flags == owner.__flags__ else None


def _as_method(owner: type, name: str, address: int, convention: int) -> Function:
    definition = _MethodDefinition(name.encode(), address, convention, None)
    # The method points into its definition, and may be called until the interpreter's very end.
    _from_python("Py_IncRef", None, ctypes.py_object)(definition)
    new_method = _from_python("PyDescr_NewMethod", ctypes.py_object, ctypes.py_object, ctypes.c_void_p)
    return new_method(owner, ctypes.addressof(definition))


def _from_python(name: str, result: Any, *parameters: Any) -> Function:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))
