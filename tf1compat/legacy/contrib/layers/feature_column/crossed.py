"""Restores tf.contrib.layers.crossed_column."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.layers.crosses import sparse_feature_cross
from tf1compat.legacy.contrib.layers.feature_column.base import IdColumn, check_checkpoint
from tf1compat.legacy.contrib.layers.feature_column.numeric import _BucketizedColumn
from tf1compat.legacy.contrib.layers.feature_column.sparse import _SparseColumn

__all__ = ["_CrossedColumn", "crossed_column"]


@dataclass(frozen=True)
class _CrossedColumn(IdColumn):
    columns: tuple[IdColumn, ...]
    hash_bucket_size: int
    hash_key: int | None
    combiner: str
    ckpt_to_load_from: str | None
    tensor_name_in_ckpt: str | None

    @property
    def name(self) -> str:
        return "_X_".join(column.name for column in self.columns)

    @property
    def length(self) -> int:
        return self.hash_bucket_size

    @property
    def config(self) -> dict[str, Any]:
        return {name: spec for column in self.columns for name, spec in column.config.items()}

    def _transform_feature(self, inputs: Any) -> tf.SparseTensor:
        return sparse_feature_cross(self._tensors_to_cross(inputs), True, self.hash_bucket_size, "cross", self.hash_key)

    def _tensors_to_cross(self, inputs: Any) -> list[Any]:
        """The tensors to cross. A sparse column contributes its raw values, not its ids."""
        members = []
        for column in self.columns:
            if isinstance(column, _CrossedColumn):
                members += column._tensors_to_cross(inputs)
            elif isinstance(column, _SparseColumn):
                members.append(inputs.get(column.name))
            else:
                members.append(column._get_sparse_tensors(inputs).id_tensor)
        return members


def crossed_column(
    columns: Iterable[IdColumn],
    hash_bucket_size: int,
    combiner: str = "sum",
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    hash_key: int | None = None,
) -> _CrossedColumn:
    members = list(columns)
    for column in members:
        if not isinstance(column, _SparseColumn | _CrossedColumn | _BucketizedColumn):
            raise TypeError(f"Only sparse, crossed and bucketized columns can be crossed, not {column!r}.")
    if len(members) < 2 or hash_bucket_size < 2:
        raise ValueError(f"A cross needs at least 2 columns and 2 buckets, not {len(members)} and {hash_bucket_size}.")
    check_checkpoint(ckpt_to_load_from, tensor_name_in_ckpt)
    members.sort(key=lambda column: column.name)
    return _CrossedColumn(tuple(members), hash_bucket_size, hash_key, combiner, ckpt_to_load_from, tensor_name_in_ckpt)
