"""Translates the function of a saved Lambda layer from the bytecode of Python 3.6 or 3.7, which no longer runs.

Code without branches, loops and inner functions is replayed on a stack of source text, and that is compiled.
"""

import base64
import inspect
import marshal
import struct
from collections.abc import Callable
from types import CodeType
from typing import Any

from tf1compat.errors import NotRestoredError

_HEADER = struct.Struct("<B5i")
_TUPLE_OF_8 = b"\xa9\x08"

# By opcode: how many values it takes from the stack, and the expression that it leaves.
_FIXED = {
    **{code: (1, f"({sign}{{}})") for code, sign in {10: "+", 11: "-", 12: "not ", 15: "~"}.items()},
    **{
        code: (2, f"({{}} {sign} {{}})")
        for sign, codes in {
            "@": (16, 17),
            "**": (19, 67),
            "*": (20, 57),
            "%": (22, 59),
            "+": (23, 55),
            "-": (24, 56),
            "//": (26, 28),
            "/": (27, 29),
            "&": (64, 77),
            "|": (66, 79),
        }.items()
        for code in codes
    },
    25: (2, "{}[{}]"),
}
# By opcode: the expression made of as many values as its argument says.
_COLLECTIONS = {102: "({})", 103: "[{}]", 133: "slice({})"}
_COMPARISONS = ("<", "<=", "==", "!=", ">", ">=", "in", "not in", "is", "is not")
_POP_TOP, _RETURN_VALUE, _UNPACK_SEQUENCE, _LOAD_CONST, _LOAD_ATTR, _COMPARE_OP = 1, 83, 92, 100, 106, 107
_IMPORT_NAME, _IMPORT_FROM, _LOAD_GLOBAL, _LOAD_FAST, _STORE_FAST, _CALL_FUNCTION = 108, 109, 116, 124, 125, 131
_LOAD_DEREF, _CALL_FUNCTION_KW, _LOAD_METHOD, _CALL_METHOD = 136, 141, 160, 161


def translating(func_load: Callable[..., Any]) -> Callable[..., Any]:
    def load(code: Any, defaults: Any = None, closure: Any = None, globs: Any = None) -> Any:
        if isinstance(code, list | tuple):
            code, defaults, closure = code
        try:
            code = _for_this_python(code)
            return func_load(code, defaults and tuple(defaults), closure, globs)
        except (ValueError, TypeError, EOFError, IndexError, SyntaxError, struct.error) as error:
            raise NotRestoredError(
                "A Lambda layer in this file holds the bytecode of another Python. tf1compat translates only that of "
                "3.6 and 3.7, without branches, loops and inner functions. Build the model and call load_weights."
            ) from error

    return load


def _for_this_python(encoded: str) -> str:
    raw = base64.b64decode(encoded)
    if raw[_HEADER.size] & 0x7F != ord("s"):  # from 3.8 to 3.10, the header is longer
        return encoded
    # The fields of a code object follow each other like the items of a tuple.
    instructions, constants, names, variables, free_variables, *_ = marshal.loads(_TUPLE_OF_8 + raw[_HEADER.size :])
    if not isinstance(free_variables, tuple):  # 3.11 or later
        return encoded
    _, argument_count, keyword_only_count, _, _, flags = _HEADER.unpack_from(raw)
    if keyword_only_count or flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        raise ValueError("The function has more than plain parameters.")
    body = "; ".join(_statements(instructions, constants, names, variables, free_variables))
    source = f"def outer({', '.join(free_variables)}):\n def function({', '.join(variables[:argument_count])}): {body}"
    return base64.b64encode(marshal.dumps(_inner_code(_inner_code(compile(source, "<saved Lambda>", "exec"))))).decode()


def _inner_code(code: CodeType) -> CodeType:
    return next(constant for constant in code.co_consts if isinstance(constant, CodeType))


def _statements(instructions: bytes, constants: Any, names: Any, variables: Any, free_variables: Any) -> list[str]:
    stack: list[str] = []
    statements: list[str] = []
    loaded = {
        _LOAD_CONST: [_literal(constant) for constant in constants],
        _LOAD_GLOBAL: names,
        _LOAD_FAST: variables,
        _LOAD_DEREF: free_variables,
    }

    def take(count: int) -> list[str]:
        return [stack.pop() for _ in range(count)][::-1]

    for offset in range(0, len(instructions), 2):
        opcode, argument = instructions[offset : offset + 2]
        result = None
        if opcode in loaded:
            result = loaded[opcode][argument]
        elif opcode in _FIXED:
            count, template = _FIXED[opcode]
            result = template.format(*take(count))
        elif opcode in _COLLECTIONS:
            result = _COLLECTIONS[opcode].format("".join(f"{item}, " for item in take(argument)))
        elif opcode in (_LOAD_ATTR, _LOAD_METHOD):
            result = f"{stack.pop()}.{names[argument]}"
        elif opcode == _COMPARE_OP:
            result = f"({f' {_COMPARISONS[argument]} '.join(take(2))})"
        elif opcode in (_CALL_FUNCTION, _CALL_METHOD, _CALL_FUNCTION_KW):
            keywords = constants[loaded[_LOAD_CONST].index(stack.pop())] if opcode == _CALL_FUNCTION_KW else ()
            function, *values = take(argument + 1)
            prefixes = [""] * (argument - len(keywords)) + [f"{keyword}=" for keyword in keywords]
            result = f"{function}({', '.join(map(str.__add__, prefixes, values))})"
        elif opcode == _IMPORT_NAME:
            level, members = take(2)
            result = f"__import__({names[argument]!r}, globals(), None, {members}, {level})"
        elif opcode == _IMPORT_FROM:
            stack.append(f"{stack[-1]}.{names[argument]}")
        elif opcode == _UNPACK_SEQUENCE:
            parts = [f"_{offset}_{index}" for index in range(argument)]
            statements.append(f"[{', '.join(parts)}] = {stack.pop()}")
            stack += parts[::-1]
        elif opcode == _STORE_FAST:
            statements.append(f"{variables[argument]} = {stack.pop()}")
        elif opcode in (_POP_TOP, _RETURN_VALUE):
            statements.append(("return " if opcode == _RETURN_VALUE else "") + stack.pop())
        else:
            raise ValueError(f"The opcode {opcode} is not translated.")
        if result:  # computed here and now, so that the order of the calls stays
            stack.append(result if opcode == _LOAD_CONST else f"_{offset}")
            statements.append(f"_{offset} = {result}")
    return statements


def _literal(constant: Any) -> str:
    return f"(float('{constant}'))" if isinstance(constant, float) else f"({constant!r})"
