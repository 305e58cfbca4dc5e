"""CPU time of each stage at one and ten times the size. Linear growth is a ratio of 10."""

import argparse
import gc
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import graphs
import numpy as np

from tf_translate.dialect import module_text, parse_module, run_passes
from tf_translate.dialect.ir.floats import float_text
from tf_translate.translate import ImportOptions, export_graph_def, freeze, import_graph
from tf_translate.translate.inspection import inspect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from checkpoint_writer import write_checkpoint

FAMILIES = {
    "chain": ("Chain of {:,} nodes", graphs.chain, 3_000),
    "wide": ("One op with {:,} inputs", graphs.wide, 1_000),
    "calls": ("{:,} nested functions", graphs.calls, 200),
    "loops": ("{:,} nested loops", graphs.loops, 30),
}
ENDS = {"inputs": ["x"], "outputs": ["y"]}


def timed(work: Callable[[], object]) -> float:
    gc.collect()
    float_text.cache_clear()  # A small input would fit in it, and seem free when it is repeated.
    before = time.process_time()
    work()
    return time.process_time() - before


def stages(graph: object, folder: Path) -> dict[str, float]:
    path, trained, prefix = folder / "graph.pb", folder / "trained.pb", folder / "model.ckpt"
    path.write_bytes(graph.SerializeToString())
    variables = graphs.with_variables(graph)
    trained.write_bytes(graph.SerializeToString())
    write_checkpoint(prefix, {name: np.array(2, np.float32) for name in [*variables, "step"]})
    bare = ImportOptions(**ENDS, infer_shapes=False)
    module = import_graph(path, bare)
    times = {"Import": timed(lambda: import_graph(path, bare))}
    times["Infer"] = timed(lambda: run_passes(module, "tf-shape-inference"))
    text = module_text(module)
    return times | {
        "Print": timed(lambda: module_text(module)),
        "Parse": timed(lambda: parse_module(text)),
        "Export": timed(lambda: export_graph_def(module)),
        "Pipeline": timed(lambda: run_passes(module, "tf-standard-pipeline")),
        "Freeze": timed(lambda: freeze(trained, ImportOptions(**ENDS), checkpoint=prefix)),
        "Inspect": timed(lambda: inspect(str(path))),
    }


def best(make: Callable[[int], object], size: int, repeats: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        runs = [stages(make(size), Path(scratch)) for _ in range(repeats)]
    return {stage: min(run[stage] for run in runs) for stage in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=FAMILIES, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    gc.disable()  # As the commands do.
    warnings.simplefilter("ignore")
    heads = ["Input", *best(graphs.chain, 10, 1)]
    print(f"| {' | '.join(heads)} |\n|{' --- |' * len(heads)}")
    for label, make, size in (FAMILIES[name] for name in args.only or FAMILIES):
        small, large = best(make, size, args.repeats), best(make, 10 * size, args.repeats)
        cells = (f"{large[stage]:.2f} s ({large[stage] / small[stage]:.1f}x)" for stage in small)
        print(f"| {label.format(10 * size)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
