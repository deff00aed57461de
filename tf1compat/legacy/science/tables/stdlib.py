"""What the standard library has removed or changed since Python 3.7."""

import sys

from tf1compat.legacy.science.table import Library, each, found_in, ours

_OURS = ours("stdlib")
_ABSTRACT_CLASSES = (
    "AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container Coroutine Generator Hashable "
    "ItemsView Iterable Iterator KeysView Mapping MappingView MutableMapping MutableSequence MutableSet Reversible "
    "Sequence Set Sized ValuesView"
)
_RANDOM = found_in(_OURS, randrange="taking_whole_floats", sample="sampling_sets", seed="seeding_by_hash")
_ASSERTIONS = {
    "assert_": "assertTrue",
    "assertAlmostEquals": "assertAlmostEqual",
    "assertEquals": "assertEqual",
    "assertNotEquals": "assertNotEqual",
    "assertRaisesRegexp": "assertRaisesRegex",
    "assertRegexpMatches": "assertRegex",
}

LIBRARY = Library(
    modules={"cgi": (), "imp": (), "pipes": ()},
    moved={
        "array:array": found_in("array", fromstring="array.frombytes", tostring="array.tobytes"),
        "base64": found_in("base64", decodestring="decodebytes", encodestring="encodebytes"),
        "cgi": found_in(_OURS, "escape") | found_in("urllib.parse", "parse_qs parse_qsl"),
        "collections": found_in("collections.abc", _ABSTRACT_CLASSES),
        "fractions": found_in(_OURS, "gcd"),
        "html.parser:HTMLParser": found_in(_OURS, "unescape"),
        "imp": {
            **found_in(ours("imp"), "find_module load_module load_source new_module PKG_DIRECTORY PY_SOURCE"),
            **found_in("importlib", "reload"),
        },
        "inspect": found_in(_OURS, "ArgSpec getargspec"),
        "pipes": found_in("shlex", "quote"),
        "threading:Thread": found_in("threading", isAlive="Thread.is_alive"),
        "time": found_in("time", clock="perf_counter" if sys.platform == "win32" else "process_time"),
        "unittest:TestCase": {old: f"unittest:TestCase.{new}" for old, new in _ASSERTIONS.items()},
        "xml.etree.ElementTree:Element": found_in(_OURS, "getchildren getiterator"),
        "xml.etree.ElementTree:ElementTree": found_in(_OURS, "getiterator"),
    },
    adapted={"random": _RANDOM | found_in(_OURS, shuffle="shuffling_by_function"), "random:Random": _RANDOM},
    keywords={"json": {"load": {"encoding": None}, "loads": {"encoding": None}}},
    unavailable={
        **{
            module: f"the standard-{module} package, on a Python that lacks it"
            for module in ("aifc", "asyncore", "chunk", "imghdr", "sndhdr", "sunau", "telnetlib", "uu", "xdrlib")
        },
        "audioop": "the audioop-lts package, on a Python that lacks it",
        "distutils": "the setuptools package, which provides it on a Python that lacks it",
        **each("dist linux_distribution", "platform.freedesktop_os_release", "platform"),
        "inspect.formatargspec": "inspect.signature",
    },
)
