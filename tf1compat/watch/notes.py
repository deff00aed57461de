"""Tells the user, once each, what their names matched and what could not be recorded."""

from collections import defaultdict
from collections.abc import Container

import tensorflow.compat.v1 as tf

from tf1compat.messages import say
from tf1compat.watch.names.selection import Selection, Watched

_IN_FUNCTION = (
    "it is inside a function graph (Dataset.map, tf.function, or a v2 cond or while_loop), "
    "whose tensors no session can fetch"
)
_NEVER_TAKEN = "no run took its branch, or made a pass through its loop"
_NEVER_COMPUTED = "no run computed it, and it was not part of the training steps that ran"


class Notes:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._said: set[object] = set()
        self._reasons: dict[Watched, str] = {}

    def branch_not_taken(self, watched: Watched) -> None:
        self._reasons[watched] = _NEVER_TAKEN

    def refuse(self, watched: Watched, reason: str) -> None:
        self._reasons[watched] = reason
        if not watched.is_incidental:
            self._say_once(f"cannot record {watched.stem} ({watched.origin}) with the training: {reason}.")

    def first_value(self, watched: Watched) -> None:
        """Says which tensor a name turned out to mean. Members from one line share a note."""
        key = watched.asked_as, watched.origin
        if key not in self._said:
            self._said.add(key)
            others = sum((each.asked_as, each.origin) == key for each in self._selection.everything()) - 1
            say(f"recording {watched.curve}{f' and {others} more' if others > 0 else ''} from {watched.origin}")

    def graph_is_built(self, graph: tf.Graph) -> None:
        """A name that has no match by now is most likely wrong."""
        for name, problem in self._selection.problems(graph):
            self._say_once(f"so far, {name} {problem}")
        for watched in self._selection.everything():
            if watched.tensor.in_function:
                self.refuse(watched, _IN_FUNCTION)

    def finish(self, graph: tf.Graph | None, recorded: Container[str], in_children: Container[str]) -> None:
        """Accounts for every name that has no values. The last two hold the names that have, here and elsewhere."""
        by_name = defaultdict(list)
        for watched in self._selection.everything():
            by_name[watched.asked_as].append(watched)
        for name, problem in self._selection.problems(graph):
            if name not in in_children:
                say(f"{name} {problem}")
        for name in sorted(self._selection.claimed):
            if name not in recorded:
                say(f"nothing was recorded for {name}: no epoch ended with that log. Does `fit` get validation data?")
        for name, members in by_name.items():
            if name not in in_children:
                self._report_missing(name, [watched for watched in members if not watched.has_values], len(members))

    def _report_missing(self, name: str, missing: list[Watched], total: int) -> None:
        if missing:
            first = missing[0]
            reason = self._reasons.get(first, _IN_FUNCTION if first.tensor.in_function else _NEVER_COMPUTED)
            if total == 1:
                say(f"nothing was recorded for {name} ({first.origin}): {reason}.")
            else:
                say(f"{len(missing)} of the {total} tensors of {name} have no values. {first.tensor.name}: {reason}.")

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            say(message)
