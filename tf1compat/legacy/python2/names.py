"""The built-in names, methods and modules that Python 2 had, or had otherwise. Data only."""

from tf1compat.legacy.table import Table, each, now_in

_OURS = "tf1compat.legacy.python2.runtime"
_ARITHMETIC, _CONTAINERS, _EXECUTION, _FILES, _LIBRARY, _ORDERING, _PICKLES, _PRINTING, _TEXT = (
    f"{_OURS}.{name}"
    for name in ("arithmetic", "containers", "execution", "files", "library", "ordering", "pickles", "printing", "text")
)

REMOVED_BUILTINS = {
    **now_in("builtins", StandardError="Exception", buffer="memoryview", long="int", raw_input="input"),
    **now_in("builtins", basestring="str", unichr="chr", unicode="str", xrange="range"),
    **now_in("functools", "reduce"),
    **now_in(_EXECUTION, "apply execfile intern reload"),
    **now_in(_FILES, file="open"),
    **now_in(_ORDERING, "cmp"),
}
CHANGED_BUILTINS = {
    **now_in(_ARITHMETIC, "round"),
    **now_in(_CONTAINERS, "filter map range zip"),
    **now_in(_EXECUTION, "eval input"),
    **now_in(_FILES, "open"),
    **now_in(_ORDERING, "max min sorted"),
    **now_in(_TEXT, "chr ord"),
}
BUILTINS = REMOVED_BUILTINS | CHANGED_BUILTINS
# Types, which stay today's except where they are called, or are the second argument of `isinstance`.
CONVERSIONS = now_in(_PRINTING, bytes="to_string", str="to_string") | now_in(
    _TEXT, bytearray="to_bytearray", unicode="to_unicode"
)
INSTANCE_TESTS = {
    **each("basestring bytes str", f"{_TEXT}:STRINGS"),
    **now_in(_TEXT, unicode="Unicode"),
    **now_in("io", file="IOBase"),
}

# What the rewritten code calls besides.
HELPERS = {
    **now_in("builtins", "float globals int locals type"),
    **now_in(_ARITHMETIC, "Attributes Indexed Items divide divide_in_place truncated"),
    **now_in(_CONTAINERS, "iterated listed listed_in_any_order"),
    **now_in(_EXECUTION, "exception import_all", exec="execute"),
    **now_in(f"{_OURS}.attributes", "attribute"),
    **now_in(f"{_OURS}.classes", "old_class"),
    **now_in(_ORDERING, "compare"),
    **now_in(_PRINTING, "format percent", print="print_statement"),
    **now_in(_TEXT, "Bytes Encoded fetched read"),
    **BUILTINS,
    **{f"call_{name}": target for name, target in CONVERSIONS.items()},
    **{f"is_{name}": target for name, target in INSTANCE_TESTS.items()},
}

REMOVED_DICT_METHODS = ("has_key", "iteritems", "iterkeys", "itervalues", "viewitems", "viewkeys", "viewvalues")
# Attributes that only had another name.
RENAMED_ATTRIBUTES = {
    **{f"func_{name}": f"__{name}__" for name in ("closure", "code", "defaults", "dict", "doc", "globals", "name")},
    **{"im_func": "__func__", "im_self": "__self__", "next": "__next__", "xreadlines": "__iter__"},
    **{f"view{name}": name for name in ("items", "keys", "values")},
    "has_key": "__contains__",
}
# Those that `runtime.attributes` has a rule for.
OTHER_ATTRIBUTES = (
    "BytesList FromString MergeFromString ParseFromString bytes_list decode encode iteritems iterkeys itervalues join "
    "message most_common py_func send sendall sort translate update write writelines"
)
RANDOM_METHODS = frozenset(["choice", "randint", "randrange", "sample", "seed", "shuffle"])

_SUCCESSORS = {
    **{"BaseHTTPServer": "http.server", "SimpleHTTPServer": "http.server", "SocketServer": "socketserver"},
    **{"ConfigParser": "configparser", "Cookie": "http.cookies", "HTMLParser": "html.parser", "Queue": "queue"},
    **{"Tkinter": "tkinter", "tkFileDialog": "tkinter.filedialog", "tkMessageBox": "tkinter.messagebox"},
    **{"UserDict": "collections", "UserList": "collections", "UserString": "collections", "ttk": "tkinter.ttk"},
    **{"cPickle": "pickle", "commands": "subprocess", "cookielib": "http.cookiejar", "copy_reg": "copyreg"},
    **{"exceptions": "builtins", "htmlentitydefs": "html.entities", "httplib": "http.client", "thread": "_thread"},
    **{"future_builtins": "builtins", "md5": "hashlib", "repr": "reprlib", "urlparse": "urllib.parse"},
    **{"__builtin__": "builtins", "xmlrpclib": "xmlrpc.client"},
}
_TYPES = {
    **{
        "Boolean": "bool",
        "Class": "type",
        "Complex": "complex",
        "Dict": "dict",
        "Dictionary": "dict",
        "Float": "float",
    },
    **{"Int": "int", "List": "list", "Long": "int", "Object": "object", "Slice": "slice", "String": "str"},
    **{"Tuple": "tuple", "Type": "type", "Unicode": "str"},
}
_STRING_METHODS = "count find ljust lower lstrip replace rfind rjust rstrip split strip upper zfill"
_TAKING_BYTES = f"{_TEXT}:taking_bytes"
_OF_BYTES = f"{_TEXT}:taking_bytes {_TEXT}:giving_strings"
_PICKLE = now_in(_PICKLES, "Pickler Unpickler dump load loads")

TABLE = Table(
    modules={
        **{old: (new,) for old, new in _SUCCESSORS.items()},
        **each("StringIO cStringIO sets", ()),
        "urllib2": ("urllib.request", "urllib.error", "urllib.parse"),
    },
    moved={
        "ConfigParser": now_in("configparser", SafeConfigParser="ConfigParser"),
        "UserDict": now_in("collections", IterableUserDict="UserDict")
        | now_in("collections.abc", DictMixin="MutableMapping"),
        "__builtin__": BUILTINS,
        **each("StringIO cStringIO", now_in(_FILES, "StringIO")),
        **each("_pickle cPickle pickle", _PICKLE),
        "itertools": now_in("builtins", ifilter="filter", imap="map", izip="zip")
        | now_in("itertools", ifilterfalse="filterfalse", izip_longest="zip_longest"),
        "math": now_in(_ARITHMETIC, "ceil floor"),
        "numpy": now_in(_ARITHMETIC, divide="divide_arrays"),
        "operator": now_in(_ARITHMETIC, div="divide", idiv="divide_in_place"),
        "os": now_in(_FILES, fdopen="open") | now_in("os", getcwdu="getcwd"),
        "sets": now_in("builtins", ImmutableSet="frozenset", Set="set"),
        "string": {
            **now_in("string", letters="ascii_letters", lowercase="ascii_lowercase", uppercase="ascii_uppercase"),
            **now_in("builtins", atof="float", atoi="int", atol="int"),
            **{name: f"builtins:str.{name}" for name in _STRING_METHODS.split()},
            **now_in(_LIBRARY, "join maketrans"),
        },
        "sys": now_in("sys", maxint="maxsize") | now_in(_LIBRARY, "exc_clear setdefaultencoding"),
        "types": {f"{old}Type": f"builtins:{new}" for old, new in _TYPES.items()}
        | now_in(_TEXT, StringTypes="STRINGS"),
        "urllib": now_in("urllib.request", "FancyURLopener URLopener pathname2url urlopen urlretrieve")
        | now_in("urllib.parse", "quote quote_plus unquote unquote_plus urlencode"),
    },
    adapted={
        "base64": each("b64decode b64encode urlsafe_b64decode urlsafe_b64encode", _OF_BYTES),
        "binascii": each("a2b_hex b2a_hex crc32 hexlify unhexlify", _OF_BYTES),
        "hashlib": each("md5 sha1 sha224 sha256 sha384 sha512", _TAKING_BYTES),
        "io": each("BytesIO", f"{_FILES}:in_memory"),
        "json": each("dump dumps", f"{_LIBRARY}:writing_json"),
        "numpy": now_in(_PICKLES, genfromtxt="reading_text", load="loading_arrays", loadtxt="reading_text")
        | each("frombuffer fromstring", f"{_LIBRARY}:reading_buffer"),
        "struct": each("pack unpack unpack_from", _OF_BYTES),
        "zlib": each("adler32 compress crc32 decompress", _OF_BYTES),
    },
)

# Every attribute whose reading goes through the helper `attribute`.
ATTRIBUTES = frozenset(
    [*RENAMED_ATTRIBUTES, *OTHER_ATTRIBUTES.split(), *RANDOM_METHODS]
    + [
        name
        for rows in (TABLE.moved, TABLE.adapted)
        for owner in rows.keys() - TABLE.modules.keys()
        for name in rows[owner]
    ]
)
