"""The commonest removals in the other libraries that scripts of that time import."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import Table, each, join, now_in

_OURS = f"{RESTORED}.neighbours"
_H5PY = f"{RESTORED}.h5py_text"
_IMAGES = f"{RESTORED}.pillow_images"
_GRAPHS = f"{RESTORED}.networkx_functions"
_NOTED = f"{RESTORED}.noted_calls"

_PILLOW = Table(
    moved={
        "PIL": now_in("PIL", PILLOW_VERSION="__version__"),
        "PIL.Image": now_in("PIL.Image", ANTIALIAS="LANCZOS", CUBIC="BICUBIC", LINEAR="BILINEAR"),
        "PIL.ImageDraw:ImageDraw": now_in(_OURS, "textsize", multiline_textsize="textsize"),
        "PIL.ImageFont:FreeTypeFont": now_in(_OURS, "getsize"),
        "PIL.ImageFont:ImageFont": now_in(_OURS, "getsize"),
    },
    adapted={
        "PIL.Image": now_in(_IMAGES, fromarray="reading_bytes_as_mode", open="opening_wide"),
        "PIL.Image:Image": now_in(_NOTED, "convert resize") | now_in(_IMAGES, save="saving_wide"),
        "PIL.ImageOps": now_in(_NOTED, "grayscale", fit="fit_image"),
    },
    # Nearest neighbour. Today's bicubic default would blur the class numbers in a mask.
    signatures={"PIL.Image:Image": {"resize": OldSignature(defaults={"resample": 0})}},
)

_NETWORKX = Table(
    moved={
        "networkx": {
            **now_in("networkx", from_numpy_matrix="from_numpy_array"),
            **now_in("networkx", from_scipy_sparse_matrix="from_scipy_sparse_array"),
            **now_in(_GRAPHS, "adj_matrix connected_component_subgraphs read_gpickle"),
            **now_in(_GRAPHS, "to_numpy_matrix to_scipy_sparse_matrix write_gpickle"),
        },
        "networkx:Graph": now_in(_GRAPHS, "node"),
    },
    adapted={
        "networkx": each(
            "adjacency_matrix incidence_matrix laplacian_matrix normalized_laplacian_matrix",
            f"{_GRAPHS}:giving_sparse_matrix",
        )
        | now_in(_GRAPHS, karate_club_graph="unweighted", node_link_graph="reading_links")
        | now_in(_NOTED, random_regular_graph="other_draws"),
        "networkx.readwrite.json_graph": now_in(_GRAPHS, node_link_graph="reading_links"),
    },
    signatures={
        module: {"node_link_data": OldSignature(defaults={"edges": "links"})}
        for module in ("networkx", "networkx.readwrite.json_graph")
    },
)

_GYM = Table(adapted={"gym": now_in(_NOTED, make="later_gym")})

_FILE_FORMATS = Table(
    moved={"h5py:Dataset": now_in(_H5PY, value="dataset_value")},
    adapted={
        "h5py:AttributeManager": now_in(_H5PY, __getitem__="reading_attribute", __setitem__="storing")
        | now_in(_H5PY, items="listing_items", values="listing_values"),
        "h5py:Dataset": now_in(_H5PY, __array__="converting_dataset", __getitem__="reading_dataset")
        | now_in(_H5PY, __iter__="iterating_dataset"),
        "h5py:Group": now_in(_H5PY, __setitem__="storing", create_dataset="creating_dataset"),
        "h5py:File": now_in(_OURS, __init__="opening_for_writing"),
        "yaml": now_in(_OURS, load="with_default_loader", load_all="with_default_loader"),
    },
)

# TensorFlow 1.15 pinned gast 0.2, which had a class for each kind of literal.
_GAST = Table(moved={"gast": each("Bytes Ellipsis NameConstant Num Str", "gast:Constant")})

TABLE = join([_PILLOW, _NETWORKX, _GYM, _FILE_FORMATS, _GAST])
