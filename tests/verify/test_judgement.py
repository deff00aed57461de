"""Verdicts on recordings that are made up here, where each distance can be chosen."""

import itertools
import json

import numpy as np
import pytest

from tf1compat.verify import judgement, recorder
from tf1compat.verify.recording import ROLES, Recording

START = np.linspace(1, 2, 1000, dtype=np.float32)


@pytest.fixture
def recording(tmp_path):
    numbers = itertools.count()

    def described(name, value):
        return [{**recorder.summary_of(value), "name": name, "place": ["main.py", 1]}]

    def make(losses, name="w", start=START, moved=0.1, may_race=False):
        records = [{"kind": "initial", "initial": described(name, start)}]
        for step, loss in enumerate(losses, 1):
            values = {"loss": described("loss:0", np.float32(loss)), "weight": described(name, start + moved * step)}
            values["loss"][0]["may_race"] = may_race
            records.append({"kind": "step", "place": None, **dict.fromkeys(ROLES, ()), **values})
        path = tmp_path / f"{next(numbers)}.jsonl"
        records.append({"kind": "end", "reason": "exit", "files": []})
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return Recording(path, path, 0)

    return make


def first(reference, ours, nudged=None):
    found = judgement.judge(reference, ours, lambda: nudged or reference).first
    return found and (found.kind, found.measure.step, found.measure.name)


def test_the_last_bits_may_differ(recording):
    assert first(recording([1, 2]), recording([1.000001, 2.00001])) is None


def test_a_distance_that_the_nudged_reference_shows_too_is_rounding(recording):
    reference, ours = recording([1, 1, 1]), recording([1.000001, 1.0002, 1.04])
    assert first(reference, ours, nudged=recording([1.000002, 0.9997, 1.05])) == ("rounding that grows", 3, "loss:0")
    assert first(reference, ours) == ("other arithmetic", 2, "loss:0")


def test_a_small_error_in_an_update_is_not_lost_in_the_size_of_the_weight(recording):
    assert first(recording([1], moved=1e-4), recording([1], moved=1.3e-4)) == ("other arithmetic", 1, "w")


def test_a_loss_that_may_have_read_new_weights_counts_only_if_the_weights_differ(recording):
    assert first(recording([1]), recording([2], may_race=True)) is None
    assert first(recording([1]), recording([2], may_race=True, moved=1)) == ("other arithmetic", 1, "loss:0")


def test_a_nan_equals_only_a_nan(recording):
    assert first(recording([np.nan]), recording([np.nan])) is None
    assert first(recording([0]), recording([np.nan])) == ("other arithmetic", 1, "loss:0")


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"name": "v"}, "other variables"),
        ({"start": START[1:]}, "other variables"),
        ({"start": START[::-1]}, "other draws"),
    ],
)
def test_variables_are_compared_before_the_first_step(recording, change, kind):
    assert first(recording([1]), recording([1], **change)) == (kind, 0, "w")


def test_a_run_that_ends_early_differs(recording):
    assert first(recording([1, 1]), recording([1])) == ("other steps", 2, "the number of steps")


def test_what_is_kept_of_an_array_does_not_grow_with_it():
    sizes = [len(json.dumps(recorder.summary_of(np.ones(count)))) for count in (10**3, 10**6)]
    assert sizes[1] <= sizes[0] + 3


def test_what_is_left_of_a_cancellation_is_no_difference(recording):
    assert first(recording([0]), recording([2e-16])) is None
    assert first(recording([-5e-8]), recording([-7e-8]), nudged=recording([1e-8])) is None
    assert first(recording([5e-8]), recording([7e-8])) == ("other arithmetic", 1, "loss:0")
    assert first(recording([0]), recording([1e-4])) == ("other arithmetic", 1, "loss:0")
