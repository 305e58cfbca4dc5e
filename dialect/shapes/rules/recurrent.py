"""Fused recurrent cells and CTC."""

from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    divide,
    merge_dims,
    multiply,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.sparse import sparse_parts

pattern_rules(
    {
        "LSTMBlockCell": "[b,?] [b,c] [b,c] -> [b,c]",
        "GRUBlockCell": "[b,?] [b,c] -> [b,c]",
        "GRUBlockCellGrad": "[b,i] [b,c] [?,g] -> [b,i] [b,c] [b,c] [b,g]",
        "BlockLSTMGrad BlockLSTMGradV2": (
            "_ [t,b,i] [b,c] [b,c] [w,g] [c] [c] [c] [g]"
            " -> [t,b,i] [b,c] [b,c] [w,g] [c] [c] [c] [g]"
        ),
        "CudnnRNNBackprop CudnnRNNBackpropV2 CudnnRNNBackpropV3": (
            "[*x] [*h] [*c] [*p] -> [*x] [*h] [*c] [*p]"
        ),
        "CudnnRNNParamsSize": "-> [1]",
        "CudnnRNNCanonicalToParams CudnnRNNCanonicalToParamsV2": "-> [?]",
        "CTCLoss CTCLossV2": "[t,b,c] _ _ [b] -> [b] [t,b,c]",
        "CTCGreedyDecoder": "[?,b,?] [b] -> [?,2] [?] [2] [b,1]",
    }
)


@shape_rule("LSTMBlockCellGrad")
def lstm_cell_gradient(x: Tensor, state: Tensor) -> Results:
    batch, cells = with_rank(state.shape, 2)
    batch = merge_dims(batch, x.dim(0))
    return [(batch, cells), (batch, multiply(cells, 4)), *[(cells,)] * 3]


@shape_rule("BlockLSTM", "BlockLSTMV2")
def lstm(length: Tensor, x: Tensor, state: Tensor, *weights: Tensor) -> Shape:
    steps, batch, _ = with_rank(x.shape, 3)
    cells = merge_dims(state.dim(1), divide(weights[-1].dim(0), 4))
    return steps, merge_dims(batch, state.dim(0)), cells


@shape_rule("CudnnRNN", "CudnnRNNV2")
def cudnn_rnn(x: Tensor, h: Tensor, *, rnn_mode: str, direction: str) -> Results:
    return projecting_rnn(x, h, h, rnn_mode=rnn_mode, direction=direction)


@shape_rule("CudnnRNNV3")
def projecting_rnn(x: Tensor, h: Tensor, c: Tensor, *, rnn_mode: str, direction: str) -> Results:
    width = multiply(h.dim(2), 2 if direction == "bidirectional" else 1)
    return [(*with_rank(x.shape, 3)[:2], width), h.shape, c.shape if rnn_mode == "lstm" else ()]


@shape_rule("CudnnRNNParamsToCanonical", "CudnnRNNParamsToCanonicalV2")
def cudnn_weights(
    *, result_count: int, num_params: int = 0, num_params_weights: int = 0
) -> Results:
    matrices = num_params or num_params_weights
    return [(None, None) if index < matrices else (None,) for index in range(result_count)]


@shape_rule("CTCBeamSearchDecoder")
def beam_search(logits: Tensor, lengths: Tensor, *, top_paths: int) -> Results:
    paths = (part for part in sparse_parts(2) for _ in range(top_paths))
    return [*paths, (merge_dims(logits.dim(1), lengths.dim(0)), top_paths)]
