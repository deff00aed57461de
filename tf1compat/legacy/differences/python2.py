"""What translated Python 2 code does otherwise."""

from tf1compat.legacy.differences.difference import Difference

TITLE = "Python 2"

ORDER_OF_DICT = Difference(
    "Python 2 went through this dict or set in another order, which followed from its hashes.",
    "If results depend on the order, as the numbers of a vocabulary do, they differ from Python 2's.",
    noted=True,
)
ORDER_OF_OBJECTS = Difference(
    "Python 2 ordered these objects by their addresses in memory, which are others here.", noted=True
)
UNDECODED_TEXT = Difference(
    "This text is not ASCII. Regular expressions and libraries see characters, where on Python 2 they saw bytes.",
    "Decode it, and both agree.",
    noted=True,
)
LOCALS_OF_EXEC = Difference(
    "`exec` cannot change a variable that its function also assigns.", "Give it a dict with `in`.", noted=True
)

DIFFERENCES = [
    ORDER_OF_DICT,
    ORDER_OF_OBJECTS,
    UNDECODED_TEXT,
    LOCALS_OF_EXEC,
    Difference(
        "`repr` is today's: no `u` before a string and no `L` after a number. An ASCII string is both a `str` and a "
        "`unicode`. `sys.version_info` says 3.",
        harmless=True,
    ),
    Difference(
        "A project is translated only if its run would surely fail as Python 3.",
        "If this is Python 2 code, pass `--python2`.",
        error=(
            "Exception",
            r"name '(basestring|cmp|execfile|file|long|raw_input|reduce|reload|unichr|unicode|xrange)' is not defined|"
            r"no attribute '(has_key|iteritems|iterkeys|itervalues|maxint)'|Missing parentheses in call to|"
            r"No module named '(ConfigParser|Queue|StringIO|cPickle|cStringIO|urllib2)'|"
            r"'(dict_items|dict_keys|dict_values|filter|map|range|zip)' object (is not subscr|does not support|has no)|"
            r"object of type '(filter|map|zip)' has no len",
        ),
        harmless=True,
    ),
]
