"""Names that only scripts for TensorFlow 0.x use. They are missing on 1.15, and scripts probe for them to tell."""

from tf1compat.legacy.table import V1, Table, now_in

TABLE = Table(
    releases="<1.0",
    aliases={"tensorflow.nn.seq2seq": "tensorflow.contrib.legacy_seq2seq"},
    moved={
        "tensorflow": {
            **now_in(V1, batch_matmul="matmul", complex_abs="abs", concat_v2="concat", list_diff="setdiff1d"),
            **now_in(V1, inv="reciprocal", mul="multiply", neg="negative", sub="subtract"),
            **now_in(V1, pack="stack", select="where", unpack="unstack"),
            **now_in(f"{V1}.summary", audio_summary="audio", histogram_summary="histogram", image_summary="image"),
            **now_in(f"{V1}.summary", merge_all_summaries="merge_all", merge_summary="merge", scalar_summary="scalar"),
        },
        "tensorflow.image": now_in(f"{V1}.image", per_image_whitening="per_image_standardization"),
        "tensorflow.nn": now_in(
            f"{V1}.nn",
            bidirectional_rnn="static_bidirectional_rnn",
            rnn="static_rnn",
            state_saving_rnn="static_state_saving_rnn",
        ),
        "tensorflow.train": now_in(f"{V1}.summary", SummaryWriter="FileWriter"),
    },
)
