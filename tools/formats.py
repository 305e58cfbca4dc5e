"""The kinds of file that the commands write, and those that a file name may promise."""

from enum import Enum

TEXT_PROTO_SUFFIXES = (".pbtxt", ".pbtext", ".prototxt", ".textproto", ".txtpb")


class Format(Enum):
    """What a message calls the format, then the endings that its files have."""

    IR = "IR", ".mlir"
    GRAPH_DEF = "a GraphDef", ".pb", ".graphdef", *TEXT_PROTO_SUFFIXES
    META_GRAPH = "a MetaGraphDef", ".meta", ".pb", *TEXT_PROTO_SUFFIXES
    SAVED_MODEL = "a SavedModel folder", ".savedmodel"
    DRAWING = "a drawing", ".dot", ".gv", ".svg", ".png", ".pdf"
    SUMMARY = "a summary", ".json"
    ARRAYS = "NumPy arrays", ".npz"
    WEIGHTS = "named weights", ".safetensors", ".npz"
    ONNX = "an ONNX model", ".onnx", ".onnxtxt"
    STABLEHLO = "StableHLO", ".stablehlo", ".mlir"
    PYTHON = "a Python module", ".py"

    # No command writes the rest.
    SAVED_MODEL_PROTO = "the main file of a SavedModel", "/saved_model.pb", "/saved_model.pbtxt"
    CHECKPOINT = "a checkpoint", ".ckpt", ".index"
    TFLITE = "a TFLite model", ".tflite", ".lite"
    KERAS = "a Keras file", ".h5", ".hdf5", ".keras"
    PYTORCH = "a PyTorch model", ".pt", ".pth"
    COMPILED = "a compiled model", ".vmfb", ".engine", ".ort", ".mlmodel", ".mlpackage", ".gguf"
    BYTECODE = "MLIR bytecode", ".mlirbc"
    ARRAY = "a single NumPy array", ".npy"
    PICTURE = "another kind of picture", ".jpg", ".jpeg", ".gif", ".webp"
    ARCHIVE = "a compressed file", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zip", ".tar"

    def __init__(self, description: str, *endings: str) -> None:
        self.description = description
        self.endings = endings


def other_format_promised(path: str, written: Format) -> Format | None:
    """The format that a name suggests, if that is not the one written. The longest ending wins."""
    name = f"/{path.lower()}"
    matches = [(end, each) for each in Format for end in each.endings if name.endswith(end)]
    if not matches:
        return None
    ending, promised = max(matches, key=lambda match: len(match[0]))
    return None if ending in written.endings else promised
