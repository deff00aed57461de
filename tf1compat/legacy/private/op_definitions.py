"""Lists the op types that the runtime knows."""

from tensorflow.core.framework import op_def_pb2
from tensorflow.python.client import pywrap_tf_session


def get_registered_ops() -> dict[str, op_def_pb2.OpDef]:
    buffer = pywrap_tf_session.TF_GetAllOpList()
    try:
        definitions = op_def_pb2.OpList.FromString(pywrap_tf_session.TF_GetBuffer(buffer))
    finally:
        pywrap_tf_session.TF_DeleteBuffer(buffer)
    return {definition.name: definition for definition in definitions.op}
