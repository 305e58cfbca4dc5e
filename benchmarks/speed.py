"""File to MLIR text as whole processes: CPU time and peak memory, beside TensorFlow if asked."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import measure, median_of_three, print_row

EXAMPLE = Path(__file__).parents[1] / "examples" / "conditional.pbtxt"
INPUTS = {
    "3,000 nodes as text": ("chain.pbtxt", "chain(3_000)"),
    "5,000 nodes in 50 functions": ("calls.pb", "calls(50, 100)"),
    "100,000 nodes": ("chain.pb", "chain(100_000)"),
    "40 MB of text weights": ("weights.pbtxt", "weights(14)"),
    "100 MB of binary weights": ("weights.pb", "weights(100)"),
}
HUGE = {"1.5 GB of binary weights": ("huge.pb", "weights(1_500)")}

WRITE = """
import pathlib, sys, graphs
from google.protobuf import text_format
path, graph = pathlib.Path(sys.argv[1]), eval(sys.argv[2], vars(graphs))
is_text = path.suffix == ".pbtxt"
path.write_bytes(text_format.MessageToBytes(graph) if is_text else graph.SerializeToString())
"""
TENSORFLOW = """
import json, pathlib, sys, time
import tensorflow as tf
from google.protobuf import text_format
started = time.process_time()
path, graph = pathlib.Path(sys.argv[1]), tf.compat.v1.GraphDef()
if path.suffix == ".pbtxt":
    text_format.Parse(path.read_text(), graph)
else:
    graph.ParseFromString(path.read_bytes())
text = str(graph)  # What convert_graph_def does with a message.
converted = time.process_time()
pathlib.Path(sys.argv[2]).write_text(tf.mlir.experimental.convert_graph_def(text, ""))
print(json.dumps([started, converted - started]))
"""


def compare(label: str, path: Path, output: Path, tensorflow: str | None) -> None:
    cost = median_of_three("tf-translate", "-graphdef-to-ir", path, "-o", output)
    cells = []
    if tensorflow:
        peer = measure(tensorflow, "-c", TENSORFLOW, path, output)
        parts = (f"{seconds:.1f} s" for seconds in json.loads(peer.output))
        cells = [peer, *parts, f"{peer.seconds / cost.seconds:.1f}x"]
    print_row(label, cost, *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tensorflow", metavar="PYTHON", help="a Python that has TensorFlow")
    parser.add_argument(
        "--huge", action="store_true", help="also a 1.5 GB model; needs 5 GB of disk"
    )
    args = parser.parse_args()
    heads = ["Input", "tf-translate"]
    if args.tensorflow:
        heads += ["TensorFlow", "of which start-up", "and text conversion", "Speed-up"]
    print_row(*heads, is_head=True)
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out.mlir")
        compare("8 nodes as text", EXAMPLE, output, args.tensorflow)
        for label, (name, recipe) in (INPUTS | HUGE if args.huge else INPUTS).items():
            path = Path(scratch, name)
            subprocess.run(
                [sys.executable, "-c", WRITE, path, recipe], cwd=Path(__file__).parent, check=True
            )
            compare(label, path, output, None if label in HUGE else args.tensorflow)


if __name__ == "__main__":
    main()
