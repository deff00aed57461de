"""Where the names of `tf.contrib` are."""

from tf1compat.legacy.contrib.fitting import names as fitting
from tf1compat.legacy.contrib.graph_editor import names as graph_editor
from tf1compat.legacy.contrib.moved import names as moved
from tf1compat.legacy.contrib.sequences import names as sequences
from tf1compat.legacy.contrib.slim import names as slim
from tf1compat.legacy.table import join

TABLE = join(area.TABLE for area in (slim, sequences, fitting, moved, graph_editor))
