"""What the standard library has removed or changed since Python 3.7."""

import sys

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import Table, each, now_in, removed

_OURS = f"{RESTORED}.stdlib"
_ABSTRACT_CLASSES = (
    "AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container Coroutine Generator Hashable "
    "ItemsView Iterable Iterator KeysView Mapping MappingView MutableMapping MutableSequence MutableSet Reversible "
    "Sequence Set Sized ValuesView"
)
_RANDOM = now_in(_OURS, randrange="taking_whole_floats", sample="sampling_sets", seed="seeding_by_hash")
_RANDOM |= each("betavariate gammavariate", f"{_OURS}:drawing_as_before")
_ASSERTIONS = {
    "assert_": "assertTrue",
    "assertAlmostEquals": "assertAlmostEqual",
    "assertEquals": "assertEqual",
    "assertNotEquals": "assertNotEqual",
    "assertRaisesRegexp": "assertRaisesRegex",
    "assertRegexpMatches": "assertRegex",
}

TABLE = Table(
    modules={"cgi": (), "imp": (), "pipes": ()},
    moved={
        "array:array": now_in("array", fromstring="array.frombytes", tostring="array.tobytes"),
        "base64": now_in("base64", decodestring="decodebytes", encodestring="encodebytes"),
        "cgi": now_in(_OURS, "escape") | now_in("urllib.parse", "parse_qs parse_qsl"),
        "collections": now_in("collections.abc", _ABSTRACT_CLASSES),
        "configparser": now_in("configparser", SafeConfigParser="ConfigParser"),
        "configparser:RawConfigParser": now_in("configparser", readfp="RawConfigParser.read_file"),
        "fractions": now_in(_OURS, "gcd"),
        "html.parser:HTMLParser": now_in(_OURS, "unescape"),
        "imp": {
            **now_in(f"{RESTORED}.imp", "find_module load_module load_source new_module PKG_DIRECTORY PY_SOURCE"),
            **now_in("importlib", "reload"),
        },
        "inspect": now_in(_OURS, "ArgSpec getargspec"),
        "pipes": now_in("shlex", "quote"),
        "threading:Thread": now_in("threading", isAlive="Thread.is_alive"),
        "time": now_in("time", clock="perf_counter" if sys.platform == "win32" else "process_time"),
        "unittest:TestCase": {old: f"unittest:TestCase.{new}" for old, new in _ASSERTIONS.items()},
        "xml.etree.ElementTree:Element": now_in(_OURS, "getchildren getiterator"),
        "xml.etree.ElementTree:ElementTree": now_in(_OURS, "getiterator"),
    },
    adapted={
        "random": _RANDOM | now_in(_OURS, shuffle="shuffling_by_function"),
        "random:Random": _RANDOM,
    },
    signatures={"json": each("load loads", OldSignature(renamed={"encoding": None}))},
    not_restored=removed(
        {
            **{
                module: f"the standard-{module} package, on a Python that lacks it"
                for module in ("aifc", "asyncore", "chunk", "imghdr", "sndhdr", "sunau", "telnetlib", "uu", "xdrlib")
            },
            "audioop": "the audioop-lts package, on a Python that lacks it",
            "distutils": "the setuptools package, which provides it on a Python that lacks it",
            **each("dist linux_distribution", "platform.freedesktop_os_release", "platform"),
            "inspect.formatargspec": "inspect.signature",
        }
    ),
)
