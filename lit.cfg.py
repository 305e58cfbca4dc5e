"""Configuration for `lit tests/lit`. A test is a .pbtxt, .mlir or .test file with RUN lines."""

from pathlib import Path

from tf_translate.tools import configure_lit

config = globals()["config"]  # lit provides it.
root = Path(__file__).parent

configure_lit(config)
config.name = "tf-translate"
config.excludes |= {"examples", "build", *(path.name for path in root.glob(".*"))}
config.test_exec_root = str(root / "build" / "lit")
config.substitutions.append(("%examples", f'"{root / "examples"}"'))
