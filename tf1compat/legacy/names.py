"""Where the old modules and names are today: every area's table, joined. Reading it imports no TensorFlow.

A name that no table mentions is looked up in the same place as its parent module: `tf.compat.v1`
for the public API, tf-keras for `tensorflow.python.keras`, and TensorFlow's own for the rest.
"""

from tf1compat.legacy import core
from tf1compat.legacy.contrib.fitting import names as fitting
from tf1compat.legacy.contrib.graph_editor import names as graph_editor
from tf1compat.legacy.contrib.moved import names as moved
from tf1compat.legacy.contrib.sequences import names as sequences
from tf1compat.legacy.contrib.slim import names as slim
from tf1compat.legacy.estimator import names as estimator
from tf1compat.legacy.keras import names as keras
from tf1compat.legacy.mnist import names as mnist
from tf1compat.legacy.private import names as private

_TABLES = [
    area.TABLE for area in (core, private, keras, estimator, mnist, slim, sequences, fitting, moved, graph_editor)
]

PRIVATE_PACKAGES = core.PRIVATE_PACKAGES
MODULES = {name: sources for table in _TABLES for name, sources in table.modules.items()}
ALIASES = {name: same for table in _TABLES for name, same in table.aliases.items()}
CONSTANTS = {name: value for table in _TABLES for name, value in table.constants.items()}
NOT_RESTORED = {pattern: advice for table in _TABLES for pattern, advice in table.not_restored.items()}
MOVED: dict[str, dict[str, str]] = {}
# Old package -> the names in it that a row gives, or that lead to a row.
CHILDREN: dict[str, set[str]] = {}

for _table in _TABLES:
    for _module, _moved in _table.moved.items():
        MOVED.setdefault(_module, {}).update(_moved)
for _name in (*MODULES, *ALIASES, *CONSTANTS, *MOVED):
    while "." in _name:
        _name, _, _child = _name.rpartition(".")
        CHILDREN.setdefault(_name, set()).add(_child)
