"""Run what a page of the manual shows, top to bottom, in one folder.

| Block | What happens |
| --- | --- |
| `sh` | Each command runs, and must succeed. |
| `console` | Each `$` command runs, and must print the lines below it, in order. `...` is any text. It must fail if those hold `error:`, and else succeed. |
| `python` | It runs. The blocks of a page share their names. |
| Any that starts with `# name.ext` or `// name.ext` | It is saved under that name, and not run. |
| Any other, such as `text`, `mlir` or `py` | Nothing. `py` is for a fragment of Python. |

The folder starts with `examples/` and `lit.cfg.py`, and with stand-ins for the reader's own files:
`model.pb`, `model.pbtxt` and `model.mlir` (examples/conditional.pbtxt), `saved_model/`, and
`my_pass.py`, whose pass is `my-pass`.
"""  # noqa: E501

import multiprocessing
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tf_translate.dialect import module_text
from tf_translate.translate import export_graph_def, import_graph

EXAMPLES = Path(__file__).parents[1] / "examples"
OPTIONAL_PACKAGES = ("tensorflow", "tf_keras", "onnx", "onnxruntime", "jax", "iree", "safetensors")
OPTIONAL_PROGRAMS = ("dot", "iree-compile", "iree-run-module")
# Installing, the test suite itself and the benchmarks are for CI to run.
NOT_FOR_A_TEST = re.compile(r"(pip|git|source|apt|pytest|test|\.ci/run|python benchmarks/\S+)( |$)")

_BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"(?:#|//) ([\w/-]+(?:\.\w+)+)\n")
_COMMAND = re.compile(r"(?:.*(?:\\|\||&&)\n)*.*\n")
_SHELL_SYNTAX = re.compile(r"[|&;<>$`*(]")
_OWN_COMMANDS = ("tf-translate", "tf-opt", "tf-opgen", "tf-reduce", "tf-update-checks")

# Each command gets a process of its own, which is forked from one that has done the imports.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [__name__, "tf_translate.tools.tf_translate", "tf_translate.dialect.pipeline.standard", "numpy"]
)
_python_names = {"__name__": "__main__"}


class Step(NamedTuple):
    kind: str
    """`command`, `python`, or `file`."""
    text: str
    line: int
    expected: str = ""
    """What a command prints, or the name of a file."""


def steps_of(page):
    for block in _BLOCK.finditer(page):
        indent, language, text = block.groups()
        text = re.sub(f"(?m)^{indent}", "", text)
        line = page.count("\n", 0, block.start()) + 1
        if name := _FILE_NAME.match(text):
            yield Step("file", text, line, name[1])
        elif language == "python":
            yield Step("python", text, line)
        elif language == "sh":
            yield from (Step("command", command, line) for command in _COMMAND.findall(text))
        elif language == "console":
            for exchange in re.split(r"(?m)^\$ ", text)[1:]:
                command = _COMMAND.match(exchange)[0]
                yield Step("command", command, line, exchange.removeprefix(command))


def run_page(page, folder):
    """Raises AssertionError at the first step that goes wrong. Returns what some steps lacked."""
    _add_stand_ins(folder)
    missing = set()
    with ProcessPoolExecutor(1, _PROCESSES) as python:
        for step in steps_of(page):
            if step.kind == "file":
                (folder / step.expected).parent.mkdir(parents=True, exist_ok=True)
                (folder / step.expected).write_text(step.text, encoding="utf-8")
                continue
            if step.kind == "python":
                status, output = python.submit(_captured, _execute, step.text, folder).result()
            else:
                status, output = _run_command(step.text.strip().removeprefix("./run "), folder)
            if status and (lacking := _missing_optionals(output)):
                missing |= lacking
            elif not (missing and status and re.search("(?i)no such file|NameError", output)):
                _check(step, status, output)
    return missing


def _add_stand_ins(folder):
    shutil.copytree(EXAMPLES, folder / "examples")
    shutil.copy(EXAMPLES.parent / "lit.cfg.py", folder)
    shutil.copytree(EXAMPLES / "saved_model", folder / "saved_model")
    shutil.copy(EXAMPLES / "conditional.pbtxt", folder / "model.pbtxt")
    module = import_graph(folder / "model.pbtxt")
    (folder / "model.mlir").write_text(module_text(module))
    (folder / "model.pb").write_bytes(export_graph_def(module).SerializeToString())
    a_pass = (EXAMPLES / "div_to_mul.py").read_text()
    (folder / "my_pass.py").write_text(a_pass.replace("div-to-mul", "my-pass"))


def _run_command(command, folder):
    words = shlex.split(command.replace("\\\n", " "), comments=True)
    if not words or NOT_FOR_A_TEST.match(command):
        return 0, ""
    if words[0] in _OWN_COMMANDS and not _SHELL_SYNTAX.search(re.sub("'.*?'| #.*", "", command)):
        work, argument = _call_main, words
    else:
        work, argument = subprocess.call, ["bash", "-o", "pipefail", "-c", command]
    with ProcessPoolExecutor(1, _PROCESSES) as process:
        return process.submit(_captured, work, argument, folder).result()


def _captured(work, argument, folder):
    """In a process of its own: the status of some work, and all that it prints."""
    os.chdir(folder)
    folders = Path(sys.executable).parent, sysconfig.get_path("scripts"), os.environ["PATH"]
    os.environ["PATH"] = os.pathsep.join(map(str, folders))
    with tempfile.TemporaryFile() as log, Path(os.devnull).open() as nothing:
        for source, descriptor in ((nothing, 0), (log, 1), (log, 2)):
            os.dup2(source.fileno(), descriptor)
        status = work(argument)
        sys.stdout.flush()
        sys.stderr.flush()
        log.seek(0)
        return status, log.read().decode(errors="replace")


def _call_main(words):
    return import_module(f"tf_translate.tools.{words[0].replace('-', '_')}").main(words[1:])


def _execute(code):
    sys.path.insert(0, "")
    try:
        exec(code, _python_names)
    except Exception:
        traceback.print_exc()
        return 1
    return 0


def _missing_optionals(output):
    """The optional packages and programs that are absent here, and that a failure names."""
    absent = [name for name in OPTIONAL_PACKAGES if not find_spec(name)]
    absent += [name for name in OPTIONAL_PROGRAMS if not shutil.which(name)]
    complaint = r"No module named '{0}\b|{0}: command not found|`{0}` is not|pip install .*\b{0}\b"
    return {name for name in absent if re.search(complaint.format(name), output)}


def _check(step, status, output):
    report = f"the block at line {step.line}:\n{step.text}\ngave {status}:\n{output[-2000:]}"
    assert bool(status) == ("error:" in step.expected), report
    printed = iter(" ".join(line.split()) for line in output.splitlines())
    for shown in filter(str.strip, step.expected.splitlines()):
        parts = " ".join(shown.split()).split("...")
        pattern = ".*".join(re.escape(part.strip()) for part in parts)
        found = pattern == ".*" or any(re.fullmatch(pattern, line) for line in printed)
        assert found, f"{report}\nwithout the line:\n{shown}"
