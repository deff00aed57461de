"""Turns the bytecode of one function into source that today's Python compiles.

Each place on the stack becomes a variable. Jumps become a loop that picks the next block by its offset.
"""

import inspect
import keyword
import math
import re
from collections.abc import Sequence
from typing import Any

from tf1compat.legacy.keras.lambdas.instructions import Instruction, Version, decode
from tf1compat.legacy.keras.lambdas.unmarshalling import Code

# What is known of a place on the stack, if it holds no constant.
_VALUE, _EMPTY = object(), object()

_SIGNS = dict(
    zip(
        "ADD AND FLOOR_DIVIDE LSHIFT MATRIX_MULTIPLY MULTIPLY MODULO OR POWER RSHIFT SUBTRACT TRUE_DIVIDE XOR".split(),  # noqa: SIM905
        "+ & // << @ * % | ** >> - / ^".split(),  # noqa: SIM905
        strict=True,
    )
)
_COMPARISONS = ("<", "<=", "==", "!=", ">", ">=", "in", "not in", "is", "is not")
_WITHOUT_EFFECT = {
    *("COPY_FREE_VARS", "EXTENDED_ARG", "GEN_START", "MAKE_CELL", "NOP", "POP_BLOCK", "PRECALL", "RESUME"),
    *("SETUP_LOOP", "TO_BOOL", "DELETE_FAST"),
}
# Name -> how many values it takes, and the expression that it leaves.
_EXPRESSIONS = {
    **{f"BINARY_{name}": (2, f"{{}} {sign} {{}}") for name, sign in _SIGNS.items()},
    **{
        f"UNARY_{name}": (1, f"{sign} {{}}")
        for name, sign in {"POSITIVE": "+", "NEGATIVE": "-", "NOT": "not", "INVERT": "~"}.items()
    },
    "BINARY_SLICE": (3, "{}[{}:{}]"),
    "BINARY_SUBSCR": (2, "{}[{}]"),
    "FORMAT_SIMPLE": (1, "f'{{{}}}'"),
    "FORMAT_WITH_SPEC": (2, "f'{{{}:{{{}}}}}'"),
    "GET_ITER": (1, "(each for each in {})"),
    "LIST_TO_TUPLE": (1, "(*{},)"),
    "LOAD_ASSERTION_ERROR": (0, "AssertionError"),
    "LOAD_CLOSURE": (0, "None"),  # an inner function finds its variables by name
    "RETURN_GENERATOR": (0, "None"),
    "YIELD_VALUE": (1, "yield {}"),
}
# Name -> how many values it takes, and the statement.
_STATEMENTS = {
    "END_FOR": (1, "pass"),
    "POP_TOP": (1, "pass"),
    "STORE_SLICE": (4, "{1}[{2}:{3}] = {0}"),
    "STORE_SUBSCR": (3, "{1}[{2}] = {0}"),
}
# Name -> the form of each item, and of the whole.
_DISPLAYS = {
    "BUILD_LIST": ("{}, ", "[{}]"),
    "BUILD_LIST_UNPACK": ("*{}, ", "[{}]"),
    "BUILD_MAP_UNPACK": ("**{}, ", "{{{}}}"),
    "BUILD_MAP_UNPACK_WITH_CALL": ("**{}, ", "{{{}}}"),
    "BUILD_SET": ("{}, ", "{{*(), {}}}"),
    "BUILD_SLICE": ("{}, ", "__import__('builtins').slice({})"),
    "BUILD_STRING": ("{}, ", "''.join([{}])"),
    "BUILD_TUPLE": ("{}, ", "({})"),
    "BUILD_TUPLE_UNPACK": ("*{}, ", "({})"),
    "BUILD_TUPLE_UNPACK_WITH_CALL": ("*{}, ", "({})"),
}
_ADDITIONS = {
    "DICT_MERGE": "update",
    "DICT_UPDATE": "update",
    "LIST_APPEND": "append",
    "LIST_EXTEND": "extend",
    "SET_ADD": "add",
    "SET_UPDATE": "update",
}
# The new order of the topmost places, counted from the lowest of them.
_SHUFFLES = {
    "DUP_TOP": (0, 0),
    "DUP_TOP_TWO": (0, 1, 0, 1),
    "ROT_TWO": (1, 0),
    "ROT_THREE": (2, 0, 1),
    "ROT_FOUR": (3, 0, 1, 2),
}
_CONDITIONS = {"IF_TRUE": "{}", "IF_FALSE": "not {}", "IF_NONE": "{} is None", "IF_NOT_NONE": "{} is not None"}
_ENDINGS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS")
_CONVERSIONS = ("", "!s", "!r", "!a")


class Untranslatable(ValueError):
    """The message says what the function has."""


def function_source(code: Code, version: Version, name: str) -> list[str]:
    """The lines of a `def`. It must stand where `code.free_variables` are bound."""
    return _Function(code, version).source(name)


def identifier(name: str) -> str:
    """A comprehension calls its argument `.0`, and `async` was once a name like any other."""
    is_taken = keyword.iskeyword(name) or re.fullmatch(r"[._]\d+|_next", name)
    spelled = f"_{name.lstrip('.')}_" if is_taken else name
    if not spelled.isidentifier():
        raise ValueError(f"{name!r} is not a name")
    return spelled


def _literal(constant: Any) -> str:
    if isinstance(constant, tuple):
        return f"({''.join(f'{_literal(each)}, ' for each in constant)})"
    if isinstance(constant, float) and not math.isfinite(constant):
        return {"inf": "1e999", "-inf": "-1e999"}.get(str(constant), "(1e999 - 1e999)")
    return "..." if constant is Ellipsis else repr(constant)


class _Function:
    def __init__(self, code: Code, version: Version) -> None:
        self._code, self._version = code, version
        self._instructions = decode(code, version)
        self._stack: list[Any] = []
        self._lines: list[str] = []
        self._stack_at: dict[int, list[Any]] = {0: []}
        self._pending = [0]
        self._keywords: Sequence[str] = ()

    def source(self, name: str) -> list[str]:
        # Since 3.11, no ordinary jump leads to a handler.
        if any(each.name.startswith(("PUSH_EXC", "SETUP_FIN", "SETUP_EXC")) for each in self._instructions.values()):
            raise Untranslatable("a try or with statement")
        starts = {each.target for each in self._instructions.values()}
        body = ["_next = 0", "while True:"]
        while self._pending:
            start = self._pending.pop()
            body += [f" if _next == {start}:", *(f"  {line}" for line in self._block(start, starts))]
        shared = [f"nonlocal {identifier(each)}" for each in self._code.free_variables]
        return [f"def {name}({self._parameters()}):", *(f" {line}" for line in (*shared, *body))]

    def _parameters(self) -> str:
        code = self._code
        names = iter(map(identifier, code.variables))
        plain, named = ([next(names) for _ in range(count)] for count in (code.argument_count, code.keyword_only_count))
        rest = [f"*{next(names)}"] if code.flags & inspect.CO_VARARGS else ["*"] * bool(named)
        return ", ".join(
            [*plain, *rest, *named, *([f"**{next(names)}"] if code.flags & inspect.CO_VARKEYWORDS else [])]
        )

    def _block(self, offset: int, starts: set[int | None]) -> list[str]:
        self._stack, self._lines = list(self._stack_at[offset]), []
        while True:
            instruction = self._instructions[offset]
            is_jump = instruction.name.startswith("JUMP_") and "_IF_" not in instruction.name
            if is_jump:
                return [*self._lines, self._jump(instruction.target, self._stack)]
            self._translate(instruction)
            if instruction.name in _ENDINGS:
                return self._lines
            if (offset := instruction.following) in starts:
                return [*self._lines, self._jump(offset, self._stack)]

    def _jump(self, target: int | None, stack: list[Any]) -> str:
        assert target is not None
        if target not in self._stack_at:
            self._stack_at[target] = list(stack)
            self._pending.append(target)
        if len(self._stack_at[target]) != len(stack):
            raise ValueError("the stack has two depths")
        return f"_next = {target}; continue"

    def _take(self, count: int) -> list[str]:
        """The variables of the topmost places, which are then free. Empty places are left out."""
        first = len(self._stack) - count
        if first < 0:
            raise ValueError("the stack is empty")
        taken = [f"_{place}" for place in range(first, len(self._stack)) if self._stack[place] is not _EMPTY]
        del self._stack[first:]
        return taken

    def _push(self, expression: str, known: Any = _VALUE) -> None:
        self._lines.append(f"_{len(self._stack)} = {expression}")
        self._stack.append(known)

    def _from_top(self, position: int) -> str:
        return f"_{len(self._stack) - position}"

    def _translate(self, instruction: Instruction) -> None:
        name, argument = instruction.name, instruction.argument
        if name in _WITHOUT_EFFECT:
            return
        if name in _EXPRESSIONS:
            self._push(_EXPRESSIONS[name][1].format(*self._take(_EXPRESSIONS[name][0])))
        elif name in _STATEMENTS:
            count = 2 if (name, self._version) == ("END_FOR", (3, 12)) else _STATEMENTS[name][0]
            self._lines.append(_STATEMENTS[name][1].format(*self._take(count)))
        elif name in _DISPLAYS:
            item, whole = _DISPLAYS[name]
            count = argument & 0xFF if (name, self._version) == ("BUILD_MAP_UNPACK_WITH_CALL", (3, 5)) else argument
            self._push(whole.format("".join(map(item.format, self._take(count)))))
        elif name in _ADDITIONS:
            (value,) = self._take(1)
            self._lines.append(f"{self._from_top(argument)}.{_ADDITIONS[name]}({value})")
        elif name in _SHUFFLES:
            self._shuffle(_SHUFFLES[name])
        elif name.startswith("INPLACE_"):
            self._in_place(_SIGNS[name.removeprefix("INPLACE_")])
        elif instruction.target is not None:
            self._branch(instruction)
        elif name.startswith(("LOAD_FAST", "STORE_FAST")):
            self._local(name, argument)
        elif name.startswith("CALL_FUNCTION") and self._version == (3, 5):
            self._call_of_3_5(name, argument)
        elif translate := getattr(self, f"_op_{name.lower()}", None):
            translate(argument)
        else:
            raise Untranslatable(f"the instruction {name}")

    def _shuffle(self, order: Sequence[int]) -> None:
        first = len(self._stack) - max(order) - 1
        targets = "".join(f"_{first + place}, " for place in range(len(order)))
        self._lines.append(f"{targets}= {''.join(f'_{first + place}, ' for place in order)}")
        self._stack[first:] = [self._stack[first + place] for place in order]

    def _in_place(self, sign: str) -> None:
        left, right = self._take(2)
        self._lines.append(f"{left} {sign}= {right}")
        self._stack.append(_VALUE)

    def _branch(self, instruction: Instruction) -> None:
        name, top = instruction.name, self._from_top(1)
        if name == "FOR_ITER":
            # Since 3.12 the instructions at the target drop the iterator, and the place of its next value.
            after = [*self._stack, _VALUE] if self._version >= (3, 12) else self._stack[:-1]
            self._lines += [f"try: _{len(self._stack)} = {top}.__next__()"]
            self._lines += [f"except StopIteration: {self._jump(instruction.target, after)}"]
            self._stack.append(_VALUE)
            return
        condition = _CONDITIONS.get(name[name.find("IF_") :].removesuffix("_OR_POP"))
        if condition is None:
            raise Untranslatable(f"the instruction {name}")
        after = self._stack if name.endswith("_OR_POP") else self._stack[:-1]
        self._lines.append(f"if {condition.format(top)}: {self._jump(instruction.target, after)}")
        self._take(1)

    def _local(self, name: str, argument: int) -> None:
        """Since 3.13, one instruction may load or store two variables."""
        actions = [word for word in name.split("_") if word in ("LOAD", "STORE")]
        for action, index in zip(actions, divmod(argument, 16) if len(actions) == 2 else [argument], strict=True):
            variable = identifier(self._code.variables[index])
            if action == "STORE":
                self._lines.append(f"{variable} = {self._take(1)[0]}")
            elif name.endswith("AND_CLEAR") or self._is_cell_of_3_13(variable):
                self._push(f"locals().get({variable!r})")  # it may have no value yet
            else:
                self._push(variable)

    def _is_cell_of_3_13(self, variable: str) -> bool:
        """There, LOAD_FAST also hands a cell to an inner function."""
        cells = (each.argument for each in self._instructions.values() if each.name == "MAKE_CELL")
        return self._version >= (3, 13) and variable in {self._code.variables[index] for index in cells}

    def _name(self, index: int) -> str:
        return identifier(self._code.names[index])

    def _op_load_const(self, index: int) -> None:
        constant = self._code.constants[index]
        if isinstance(constant, Code):
            self._lines += function_source(constant, self._version, f"_{len(self._stack)}")
            self._stack.append(_VALUE)
        else:
            self._push(_literal(constant), constant)

    def _op_load_global(self, argument: int) -> None:
        index, for_call = divmod(argument, 2) if self._version >= (3, 11) else (argument, 0)
        self._push(self._name(index))
        self._stack += [_EMPTY] * for_call

    def _op_load_attr(self, argument: int) -> None:
        index, for_call = divmod(argument, 2) if self._version >= (3, 12) else (argument, 0)
        self._push(f"{self._take(1)[0]}.{self._name(index)}")
        self._stack += [_EMPTY] * for_call

    def _op_load_method(self, index: int) -> None:
        self._op_load_attr(index)
        self._stack.append(_EMPTY)

    def _op_push_null(self, _: int) -> None:
        self._push("None", _EMPTY)

    def _op_store_attr(self, index: int) -> None:
        value, owner = self._take(2)
        self._lines.append(f"{owner}.{self._name(index)} = {value}")

    def _op_load_deref(self, index: int) -> None:
        self._push(identifier(self._code.cells[index]))

    def _op_store_deref(self, index: int) -> None:
        self._lines.append(f"{identifier(self._code.cells[index])} = {self._take(1)[0]}")

    def _op_copy(self, position: int) -> None:
        self._shuffle([*range(position), 0])

    def _op_swap(self, position: int) -> None:
        self._shuffle([position - 1, *range(1, position - 1), 0])

    def _op_binary_op(self, argument: int) -> None:
        is_in_place, position = divmod(argument, len(_SIGNS))
        sign = list(_SIGNS.values())[position]
        if is_in_place:
            self._in_place(sign)
        else:
            self._push(f" {sign} ".join(self._take(2)))

    def _op_compare_op(self, argument: int) -> None:
        self._push(f" {_COMPARISONS[argument >> {(3, 12): 4, (3, 13): 5}.get(self._version, 0)]} ".join(self._take(2)))

    def _op_is_op(self, is_negated: int) -> None:
        self._push((" is not " if is_negated else " is ").join(self._take(2)))

    def _op_contains_op(self, is_negated: int) -> None:
        self._push((" not in " if is_negated else " in ").join(self._take(2)))

    def _op_call_intrinsic_1(self, which: int) -> None:
        if which not in (5, 6):
            raise Untranslatable("an instruction for modules or types")
        self._push(("+{}" if which == 5 else "(*{},)").format(*self._take(1)))

    def _op_format_value(self, flags: int) -> None:
        value, *specification = self._take(2 if flags & 4 else 1)
        self._push(f"f'{{{value}{_CONVERSIONS[flags & 3]}{''.join(f':{{{each}}}' for each in specification)}}}'")

    def _op_convert_value(self, which: int) -> None:
        self._op_format_value(which)

    def _op_build_map(self, count: int) -> None:
        items = self._take(2 * count)
        self._push(f"{{{', '.join(map('{}: {}'.format, items[::2], items[1::2]))}}}")

    def _op_build_const_key_map(self, count: int) -> None:
        *values, keys = self._take(count + 1)
        self._push(f"{{{', '.join(f'{keys}[{index}]: {value}' for index, value in enumerate(values))}}}")

    def _op_map_add(self, position: int) -> None:
        key, value = self._take(2)[:: 1 if self._version >= (3, 8) else -1]
        self._lines.append(f"{self._from_top(position)}[{key}] = {value}")

    def _op_unpack_sequence(self, count: int, starred: int = -1) -> None:
        (sequence,), first = self._take(1), len(self._stack)
        targets = (f"{'*' * (index == starred)}_{first + count - 1 - index}" for index in range(count))
        self._lines.append(f"[{', '.join(targets)}] = {sequence}")
        self._stack += [_VALUE] * count

    def _op_unpack_ex(self, argument: int) -> None:
        after, before = divmod(argument, 256)
        self._op_unpack_sequence(before + 1 + after, before)

    def _op_import_name(self, index: int) -> None:
        level, members = self._take(2)
        self._push(f"__import__({self._code.names[index]!r}, globals(), None, {members}, {level})")

    def _op_import_from(self, index: int) -> None:
        self._push(f"{self._from_top(1)}.{self._name(index)}")

    def _op_return_value(self, _: int) -> None:
        self._lines.append(f"return {self._take(1)[0]}")

    def _op_return_const(self, index: int) -> None:
        self._lines.append(f"return {_literal(self._code.constants[index])}")

    def _op_raise_varargs(self, count: int) -> None:
        self._lines.append(f"raise {' from '.join(self._take(count))}")

    def _op_kw_names(self, index: int) -> None:
        self._keywords = self._code.constants[index]

    def _call(self, places: int) -> None:
        function, *values = self._take(places)
        split = len(values) - len(self._keywords)
        named = ", ".join(f"{key!r}: {value}" for key, value in zip(self._keywords, values[split:], strict=True))
        self._keywords = ()
        self._push(f"{function}({''.join(f'{each}, ' for each in values[:split])}{f'**{{{named}}}' * bool(named)})")

    def _op_call_function(self, count: int) -> None:
        self._call(count + 1)

    def _op_call(self, count: int) -> None:
        self._call(count + 2)

    _op_call_method = _op_call

    def _op_call_function_kw(self, count: int) -> None:
        self._keywords = self._stack.pop()
        self._call(count + 1)

    def _op_call_kw(self, count: int) -> None:
        self._op_call_function_kw(count + 1)

    def _op_call_function_ex(self, has_keywords: int) -> None:
        function, *packed = self._take(2 + (has_keywords & 1) + (self._version >= (3, 11)))
        self._push(f"{function}(*{', **'.join(packed)})")

    def _call_of_3_5(self, name: str, argument: int) -> None:
        named_count, plain_count = divmod(argument, 256)
        stars = ["*"] * ("VAR" in name) + ["**"] * name.endswith("KW")
        packed = list(map(str.__add__, stars, self._take(len(stars))))
        pairs = self._take(2 * named_count)
        named = list(map("**{{{}: {}}}".format, pairs[::2], pairs[1::2]))
        function, *values = self._take(plain_count + 1)
        self._push(f"{function}({', '.join([*values, *packed, *named])})")

    def _op_make_function(self, argument: int) -> None:
        """The function itself was defined when its code was loaded. What remains is its defaults."""
        if self._version >= (3, 13):
            return
        if self._version <= (3, 10):
            self._take(1)  # its name
        if self._version > (3, 5):
            for flag in (8, 4, 2, 1):
                if argument & flag:
                    self._op_set_function_attribute(flag)
        elif argument > 0xFF:
            raise Untranslatable("an inner function with annotations or keyword-only defaults")
        elif argument:
            *defaults, function = self._take(argument + 1)
            self._lines.append(f"{function}.__defaults__ = ({', '.join(defaults)},)")
            self._push(function)

    def _op_make_closure(self, argument: int) -> None:
        self._shuffle((1, 2, 0))
        self._take(1)
        self._op_make_function(argument)

    def _op_set_function_attribute(self, flag: int) -> None:
        value, function = self._take(2)
        if flag in (1, 2):
            self._lines.append(f"{function}.{'__defaults__' if flag == 1 else '__kwdefaults__'} = {value}")
        self._push(function)
