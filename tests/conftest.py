import os
from importlib.util import find_spec

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# Or TensorFlow would run other kernels on some CPUs, whose unused outputs have other shapes.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

collect_ignore = [] if find_spec("tensorflow") else ["with_tensorflow"]
