"""The code behind `tf.contrib` whose op counts are 1.15's. tests/goldens/seed_contrib_counts.txt measures it."""

from tf1compat.legacy.table import modules_in

_OURS = "tf1compat.legacy.contrib"

# Where that code is. Whatever else in these packages builds an op loses the count.
PACKAGES = (f"{_OURS}.", "tf_slim.")

_RNN = """attention base bidirectional block_gradients block_gru block_lstm conv_lstm fused gates indrnn layer_norm
    linear lstm_variants nas normalized_lstm projection_wrappers shapes sharding sru ugrnn wrappers"""
_SEQ2SEQ = """attention_mechanisms attention_scores attention_wrapper basic_decoder beam_search_decoder beam_search_ops
    beam_search_step decoder helpers layer_arguments loss monotonic_attention sampling training_helpers"""
_NETS = "alexnet inception_v1 inception_v2 inception_v3 overfeat resnet_utils resnet_v1 resnet_v2 vgg"

MODULES = frozenset(
    modules_in(_OURS, "crf cudnn.cells framework.tensors lookup seeds.counting seeds.unmeasured")
    + modules_in(f"{_OURS}.legacy_seq2seq", "decoders losses models")
    + modules_in(f"{_OURS}.opt", "adam update_ops weight_decay")
    + modules_in(f"{_OURS}.rnn", _RNN)
    + modules_in(f"{_OURS}.seq2seq", _SEQ2SEQ)
    + modules_in("tf_slim", "learning losses.loss_ops ops.arg_scope ops.variables summaries training.training")
    + modules_in("tf_slim.data", "dataset_data_provider parallel_reader prefetch_queue tfexample_decoder")
    + modules_in("tf_slim.layers", "initializers layers normalization optimizers regularizers sparse_ops utils")
    + modules_in("tf_slim.nets", _NETS)
)

# Module -> the functions and methods in it that are the other way: measured in an unmeasured module, or the reverse.
EXCEPTIONS = {
    f"{_OURS}.crf": "crf_multitag_sequence_score",
    f"{_OURS}.layers.embeddings": "bow_encoder embed_sequence embedding_lookup_unique",
    f"{_OURS}.nn": "alpha_dropout deprecated_flipped_softmax_cross_entropy_with_logits",
    f"{_OURS}.opt.wrappers": "apply_gradients compute_gradients",
    f"{_OURS}.seq2seq.beam_search_ops": "gather_tree_from_array",
    "tf_slim.losses.metric_learning": """contrastive_loss lifted_struct_loss masked_maximum masked_minimum npairs_loss
        pairwise_distance triplet_semihard_loss""",
    "tf_slim.metrics.classification": "accuracy",
    "tf_slim.metrics.metric_ops": """_next_array_size reallocate streaming_accuracy streaming_auc streaming_concat
        streaming_covariance streaming_mean streaming_mean_absolute_error streaming_mean_iou
        streaming_mean_squared_error streaming_pearson_correlation streaming_precision streaming_recall
        streaming_recall_at_k streaming_root_mean_squared_error streaming_sparse_recall_at_k""",
}
