"""What a lit suite needs in order to run the commands."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Any

from lit.formats import ShTest
from lit.TestRunner import executeShTest

from tf_translate.tools.checks.recorder import STAND_IN_VARIABLE


class _QuotingShTest(ShTest):  # type: ignore[misc]
    """lit puts a path into a RUN line as it is, and then splits the line at spaces."""

    def execute(self, test: Any, lit_config: Any) -> Any:
        paths = {"s": test.getSourcePath(), "S": test.getSourcePath(), "t": test.getExecPath()}
        quoting = [(rf"%{key}\b", f'"%{key}"') for key, path in paths.items() if " " in path]
        return executeShTest(test, lit_config, False, quoting)


def configure_lit(config: Any) -> None:
    """Set up lit's `config` for .mlir, .pbtxt and .test files whose RUN lines use the commands."""
    if config.name == "<unnamed>":
        config.name = "tests"
    config.test_format = _QuotingShTest()
    config.suffixes = {*config.suffixes, ".mlir", ".pbtxt", ".test"}
    config.excludes = {*config.excludes, "Inputs"}

    # The commands installed beside this Python win, so an environment need not be activated.
    folders = (
        os.environ.get(STAND_IN_VARIABLE),
        str(Path(sys.executable).parent),
        sysconfig.get_path("scripts"),
        config.environment["PATH"],
    )
    config.environment["PATH"] = path = os.pathsep.join(filter(None, folders))
    config.substitutions.append(("%python", f'"{sys.executable}"'))
    if shutil.which("filecheck", path=path):  # Or else LLVM's own is used.
        config.substitutions.append((r"(?<![\w/.-])FileCheck(?![\w/.-])", "filecheck"))
    if shutil.which("dot", path=path):
        config.available_features.add("graphviz")
