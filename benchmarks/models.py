"""Convert, run and freeze full-size SavedModels, beside tf2onnx and TensorFlow."""

import argparse
import json
import tempfile
from pathlib import Path

from processes import measure, median_of_three, print_row

MODELS = "MobileNetV2", "EfficientNetB0", "ResNet50", "Encoder", "LSTM"
PEER = Path(__file__).with_name("peers.py")


def compare(python: str, models: dict[str, Path], mode: str, job: str, peer_name: str) -> None:
    """A table of one job. Each side writes `<model>.<side>`, and the peer's Python checks both."""
    heads = f"`-{mode}`", peer_name, "of which start-up", "Speed-up"
    print_row("Model", *heads, *["A run: ours, theirs"] * (job == "convert"), is_head=True)
    for name, model in models.items():
        ours, theirs = (model.with_suffix(f".{side}") for side in ("ours", "theirs"))
        feeds = ["-inputs", model.with_suffix(".npz")] * (job == "run")
        cost = median_of_three("tf-translate", f"-{mode}", model, *feeds, "-o", ours)
        peer = measure(python, PEER, job, model, theirs)
        start_up = json.loads(peer.output.splitlines()[-1])
        checked = measure(python, PEER, f"check_{job}", model, ours, theirs).output.decode()
        speed_up = f"{peer.seconds / cost.seconds:.1f}x"
        print_row(name, cost, peer, f"{start_up:.1f} s", speed_up, *checked.splitlines()[:-1])
        ours.unlink()
        theirs.unlink()
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="one that has tensorflow, tf-keras, tf2onnx and onnxruntime")
    parser.add_argument("--only", choices=MODELS, action="append")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        models = {name: Path(scratch, name) for name in args.only or MODELS}
        for model in models.values():
            measure(args.python, PEER, "save", model)
        compare(args.python, models, "to-onnx", "convert", "tf2onnx")
        compare(args.python, models, "run", "run", "TensorFlow")
        compare(args.python, models, "freeze", "freeze", "TensorFlow")


if __name__ == "__main__":
    main()
