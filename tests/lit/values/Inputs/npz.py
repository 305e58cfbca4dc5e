"""`npz.py FILE name=EXPRESSION...` writes arrays; `npz.py FILE` prints them."""

import sys

import numpy as np

path, *items = sys.argv[1:]
if items:
    pairs = (item.split("=", 1) for item in items)
    np.savez(path, **{name: eval(text, vars(np)) for name, text in pairs})
else:
    for name, array in np.load(path).items():
        print(name, array.dtype, array.tolist())
