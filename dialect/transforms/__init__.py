"""A pass per file or folder. `pipeline/catalog.py` lists them."""
