import numpy as np
import pytest

from tf1compat.errors import DataError
from tf1compat.training.data.dataset import Dataset, Examples
from tf1compat.training.data.preparing import for_classification, for_regression


def dataset(inputs, targets):
    return Dataset("mine", Examples(np.array(inputs), np.array(targets)))


@pytest.mark.parametrize(
    ("labels", "names"),
    [([7, 3], ("3", "7")), ([[1.0], [-1.0]], ("-1", "1")), ([b"b", b"a"], ("a", "b")), ([[0, 1], [1, 0]], ("0", "1"))],
)
def test_classes_are_numbered_and_a_fifth_is_held_out(labels, names):
    data = for_classification(dataset(range(10), labels * 5))
    assert (data.class_names, len(data.train), len(data.test)) == (names, 8, 2)
    pairs = [pair for split in data.splits() for pair in zip(split.inputs[:, 0], split.targets, strict=True)]
    assert sorted(pairs) == [(row, 1 - row % 2) for row in range(10)]


@pytest.mark.parametrize(("stored", "shape"), [((8, 9), (8, 9, 1)), ((3, 8, 9), (8, 9, 3)), ((3, 9, 3), (3, 9, 3))])
def test_images_get_their_channels_last(stored, shape):
    assert for_classification(dataset(np.zeros((2, *stored)), [0, 1])).shape == shape


def test_a_label_with_a_slip_gets_a_note(capsys):
    assert len(for_classification(dataset([1, 2, 3], ["cat", "dog", "Cat"])).class_names) == 3
    assert "'Cat' and 'cat'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("prepare", "inputs", "targets", "cause"),
    [
        (for_classification, [1, 2], [0, 0.5], "0.5 is not a class.*--model=linear"),
        (for_classification, [1, 2], [1, 1], "it has 1"),
        (for_classification, [1, 2], [[1, 1], [0, 1]], "not one-hot"),
        (for_classification, [1, np.nan], [0, 1], "NaN or infinity, first in example 2"),
        (for_regression, [1, 2], ["a", "b"], "not real numbers"),
        (for_regression, np.zeros((2, 3, 3)), [1, 2], "not images"),
    ],
)
def test_data_that_does_not_suit_the_model_is_refused(prepare, inputs, targets, cause):
    with pytest.raises(DataError, match=f"mine: .*{cause}"):
        prepare(dataset(inputs, targets))
