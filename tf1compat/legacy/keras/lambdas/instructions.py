"""Decodes bytecode. A file does not say which Python wrote it, so decoding also tells whether a version can have."""

import functools
import json
from importlib import resources
from typing import NamedTuple

from tf1compat.legacy.keras.lambdas.unmarshalling import Code

Version = tuple[int, int]
_FIRST_WITH_ARGUMENT = 90
_ENDINGS = ("RETURN_", "RAISE_", "RERAISE", "JUMP_")


class Instruction(NamedTuple):
    name: str
    argument: int
    # Offsets in bytes.
    following: int
    target: int | None


def decode(code: Code, version: Version) -> dict[int, Instruction]:
    """By offset. Raises ValueError if that version cannot have written `code`."""
    data, table = code.instructions, _opcodes(version)
    # Only in 3.10 does the table of lines cover all the code.
    if (3, 8) <= version <= (3, 10) and (sum(code.line_table[::2]) == len(data)) != (version == (3, 10)):
        raise ValueError("another table of lines")
    found: dict[int, Instruction] = {}
    offset = extension = 0
    while offset < len(data):
        name, jump, caches = table.get(data[offset], ("CACHE", "", 0))
        width = 1 if version > (3, 5) else 2 * (data[offset] >= _FIRST_WITH_ARGUMENT)
        end = offset + 1 + width
        following = end + 2 * caches
        if name == "CACHE" or following > len(data) or any(data[end:following]):
            raise ValueError("an unknown instruction")
        argument = extension << 8 * width | int.from_bytes(data[offset + 1 : end], "little")
        distance = argument * (2 if version >= (3, 10) else 1) * (-1 if "BACKWARD" in name else 1)
        target = {"a": distance, "r": following + distance}.get(jump)
        found[offset] = Instruction(name, argument, following, target)
        offset, extension = following, argument if name == "EXTENDED_ARG" else 0
    if not found or not name.startswith(_ENDINGS) or any(each.target not in (None, *found) for each in found.values()):
        raise ValueError("it leads nowhere")
    if version >= (3, 11) and all(each.name != "RESUME" for each in found.values()):
        raise ValueError("it has no start")
    return found


def can_be_from(code: Code, version: Version) -> bool:
    """Whether it, and the functions inside it, decode as that version's."""
    if version not in code.layout.value:
        return False
    try:
        decode(code, version)
    except ValueError:
        return False
    return all(can_be_from(each, version) for each in code.constants if isinstance(each, Code))


@functools.cache
def _opcodes(version: Version) -> dict[int, tuple[str, str, int]]:
    """Each one's name, whether it jumps to an absolute or a relative place, and how many empty words follow it."""
    tables = json.loads(resources.files(__package__).joinpath("opcodes.json").read_bytes())
    rows = (row.split(":") for row in tables["{}.{}".format(*version)].split())
    return {int(number): (name, jump, int(caches)) for number, name, jump, caches in rows}
