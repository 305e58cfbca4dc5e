"""Print each tensor of .npz and .safetensors files on a line."""

import json
import sys
from pathlib import Path

import numpy as np

for path in map(Path, sys.argv[1:]):
    if path.suffix == ".npz":
        for name, array in np.load(path).items():
            print(path.name, name, array.dtype, array.tolist())
        continue
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        content = data[start:][slice(*entry["data_offsets"])]
        print(path.name, name, entry["dtype"], entry["shape"], content.hex())
