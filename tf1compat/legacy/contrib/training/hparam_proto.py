"""Restores HParamDef, the protocol buffer in which a metagraph stores HParams."""

from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

__all__ = ["HParamDef"]

_Field = descriptor_pb2.FieldDescriptorProto
# Kind -> its type, and the field numbers of one value and of a list.
_KINDS = {
    "int64": (_Field.TYPE_INT64, 1, 4),
    "float": (_Field.TYPE_FLOAT, 2, 5),
    "bytes": (_Field.TYPE_BYTES, 3, 6),
    "bool": (_Field.TYPE_BOOL, 7, 8),
}


def _make_message_class() -> Any:
    """Builds the message class at run time, because generated code is tied to one version of protobuf."""
    file = descriptor_pb2.FileDescriptorProto(name="hparam.proto", package="tensorflow", syntax="proto3")
    message = file.message_type.add(name="HParamDef")
    message.field.add(name="hparam", number=1, label=_Field.LABEL_REPEATED, type_name="HparamEntry")
    entry = message.nested_type.add(name="HparamEntry", options={"map_entry": True})
    entry.field.add(name="key", number=1, type=_Field.TYPE_STRING)
    entry.field.add(name="value", number=2, type_name="HParamType")
    value = message.nested_type.add(name="HParamType", oneof_decl=[{"name": "kind"}])
    for kind, (field_type, single_number, list_number) in _KINDS.items():
        items = message.nested_type.add(name=f"{kind.title()}List")
        items.field.add(name="value", number=1, label=_Field.LABEL_REPEATED, type=field_type)
        value.field.add(name=f"{kind}_value", number=single_number, type=field_type, oneof_index=0)
        value.field.add(name=f"{kind}_list", number=list_number, type_name=items.name, oneof_index=0)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("tensorflow.HParamDef"))


HParamDef = _make_message_class()
