"""CPU time of each stage at one and ten times the size. Linear growth is a ratio of 10."""

import argparse
import gc
import math
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import graphs
import numpy as np
from processes import print_row

from tf_translate.dialect import module_text, parse_module, run_passes, static_shape
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.dialect.ir.floats import float_text
from tf_translate.translate import (
    ImportOptions,
    export_graph_def,
    freeze,
    import_graph,
    run_model,
    to_onnx,
    to_stablehlo,
)
from tf_translate.translate.inspection import inspect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from checkpoint_writer import write_checkpoint

FAMILIES = {
    "chain": ("Chain of {:,} nodes", graphs.chain, 3_000),
    "wide": ("One op with {:,} inputs", graphs.wide, 1_000),
    "calls": ("{:,} nested functions", graphs.calls, 200),
    "loops": ("{:,} nested loops", graphs.loops, 30),
    "weights": ("{:,} MB of weights", graphs.weights, 40),
}
ENDS = {"inputs": ["x"], "outputs": ["y"]}


def timed(work: Callable[[], object]) -> float:
    """NaN if the input is past a limit of the stage."""
    gc.collect()
    float_text.cache_clear()  # A small input would fit in it, and seem free when it is repeated.
    before = time.process_time()
    try:
        work()
    except UnsupportedError:
        return math.nan
    return time.process_time() - before


def stages(graph: object, folder: Path) -> dict[str, float]:
    path, trained, prefix = folder / "graph.pb", folder / "trained.pb", folder / "model.ckpt"
    path.write_bytes(graph.SerializeToString())
    variables = graphs.with_variables(graph)
    trained.write_bytes(graph.SerializeToString())
    write_checkpoint(prefix, variables | {"step": np.array(2, np.float32)})
    bare = ImportOptions(**ENDS, infer_shapes=False)
    module = import_graph(path, bare)
    times = {"Import": timed(lambda: import_graph(path, bare))}
    times["Infer"] = timed(lambda: run_passes(module, "tf-shape-inference"))
    text, ends = module_text(module), ImportOptions(**ENDS)
    x = np.zeros(static_shape(module.body.block.first_op.args[0]), np.float32)
    return times | {
        "Print": timed(lambda: module_text(module)),
        "Parse": timed(lambda: parse_module(text)),
        "Export": timed(lambda: export_graph_def(module)),
        "Pipeline": timed(lambda: run_passes(module, "tf-standard-pipeline")),
        "Freeze": timed(lambda: freeze(trained, ends, checkpoint=prefix)),
        "Inspect": timed(lambda: inspect(str(path))),
        "Run": timed(lambda: run_model(path, {"x": x}, ends)),
        "ONNX": timed(lambda: to_onnx(path, ends).SerializeToString()),
        "StableHLO": timed(lambda: module_text(to_stablehlo(path, ends))),
    }


def best(make: Callable[[int], object], size: int, repeats: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        runs = [stages(make(size), Path(scratch)) for _ in range(repeats)]
    return {stage: min(run[stage] for run in runs) for stage in runs[0]}


def cell(small: float, large: float) -> str:
    return "refused" if math.isnan(large) else f"{large:.2f} s ({large / small:.1f}x)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=FAMILIES, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    gc.disable()  # As the commands do.
    warnings.simplefilter("ignore")
    heads = ["Input", *best(graphs.chain, 10, 1)]
    print_row(*heads, is_head=True)
    for label, make, size in (FAMILIES[name] for name in args.only or FAMILIES):
        small, large = best(make, size, args.repeats), best(make, 10 * size, args.repeats)
        print_row(label.format(10 * size), *map(cell, small.values(), large.values()))


if __name__ == "__main__":
    main()
