"""A hint that suggests a command is good advice: the command that follows it succeeds."""

import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from checkpoint_writer import write_checkpoint

from tf_translate.tools import tf_opt, tf_translate

ROOT = Path(__file__).parents[1]
FLOAT = 'attr { key: "dtype" value { type: DT_FLOAT } }'
FILES = {
    "newer.pbtxt": f'node {{ name: "x" op: "Placeholder" {FLOAT} from_the_future: 1 }}',
    "custom.pbtxt": 'node { name: "y" op: "Acme" }',
    "custom_ops.pbtxt": 'op { name: "Acme" output_arg { name: "y" type: DT_FLOAT } }',
    "awaited.pbtxt": f"""
        node {{ name: "x" op: "Placeholder" {FLOAT} }}
        node {{ name: "y" op: "Neg" input: ["x", "^x"] }}""",
    "left_over.pbtxt": f"""
        node {{ name: "x" op: "Placeholder" {FLOAT} }}
        node {{ name: "y" op: "Neg" input: "x" }}
        node {{ name: "update" op: "Assign" input: ["x", "y"] }}""",
    "opaque.pbtxt": 'node { name: "x" op: "Acme" } node { name: "y" op: "Acme" input: "x" }',
    "region.mlir": """
        func.func @main(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
          %v = "tf.VariableV2"() <{shape = #tf_type.shape<>}>
              : () -> tensor<!tf_type.f32ref> loc("v")
          "tf.IfRegion"(%p) <{is_stateless = false}> ({
            %set = "tf.Assign"(%v, %x)
                : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
            "tf.Yield"() : () -> ()
          }, {
            "tf.Yield"() : () -> ()
          }) : (tensor<i1>) -> ()
          %y = "tf.Neg"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
          return %y : tensor<f32>
        }""",
    "sixes.mlir": """
        func.func @main(%x: tensor<?xf32>) -> tensor<?x6xf32>
            attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
          %shape = "tf.Const"() <{value = dense<[-1, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
          %y = "tf.Reshape"(%x, %shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x6xf32>
          return %y : tensor<?x6xf32>
        }""",
    "plain.mlir": """
        func.func @main(%x: tensor<f32>) -> tensor<f32> {
          %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
          return %y : tensor<f32>
        }""",
}
FLAGGED = (
    "tf-translate -to-ir freeze_training_flag.pbtxt -tf-input-arrays=training -tf-output-arrays=y"
)
PREPARATIONS = (
    "tf-translate -savedmodel-to-ir model -o model.mlir",
    "tf-translate -graphdef-to-ir scaled.pbtxt -tf-output-arrays=y -o scaled.mlir",
    "tf-translate -graphdef-to-ir conditional.pbtxt -tf-output-arrays=y -o conditional.mlir",
    f"{FLAGGED} -p tf-standard-pipeline -o refs.mlir",
    f"{FLAGGED} -p tf-ref-variables-to-resources,tf-standard-pipeline -o resources.mlir",
)
COUNT = "tf-translate -freeze model -tf-savedmodel-exported-names=count"
# A command, part of the hint that it prints, and the command as the hint would have it.
HINTS = [
    *(
        (command, "with -tf-checkpoint", f"{command} -tf-checkpoint=ckpt")
        for mode in ("-run", "-freeze")
        for command in [f"tf-translate {mode} scaled.pbtxt -tf-output-arrays=y"]
    ),
    (
        "tf-translate -run sixes.mlir",
        "sizes with -tf-input-shapes",
        "tf-translate -run sixes.mlir -tf-input-arrays=x -tf-input-shapes=6",
    ),
    (COUNT, "-tf-written-variables=keep", f"{COUNT} -tf-written-variables=keep"),
    (COUNT, "=io feeds", f"{COUNT} -tf-written-variables=io"),
    (
        "tf-opt scaled.mlir -p tf-freeze-variables",
        "-freeze with -tf-checkpoint",
        "tf-translate -freeze scaled.mlir -tf-checkpoint=ckpt",
    ),
    (
        "tf-translate -savedmodel-to-ir scaled.pbtxt -tf-output-arrays=y",
        "give them with -tf-checkpoint",
        "tf-translate -savedmodel-to-ir scaled.pbtxt -tf-output-arrays=y -tf-checkpoint=ckpt",
    ),
    (
        "tf-translate -freeze model.mlir -tf-checkpoint=model",
        "give -tf-checkpoint to -savedmodel-to-ir",
        "tf-translate -savedmodel-to-ir model -tf-checkpoint=model",
    ),
    (
        "tf-translate -freeze model.mlir -tf-savedmodel-exported-names=other",
        "-tf-savedmodel-exported-names can be 'count' or 'label'",
        "tf-translate -freeze model.mlir -tf-savedmodel-exported-names=label",
    ),
    (
        "tf-translate -freeze model -tf-savedmodel-exported-names=zzz",
        "choose with -tf-savedmodel-exported-names",
        "tf-translate -freeze model -tf-savedmodel-exported-names=label",
    ),
    (
        "tf-translate -freeze model -tf-savedmodel-tags=train",
        "-tf-savedmodel-tags can be 'serve'",
        "tf-translate -freeze model -tf-savedmodel-tags=serve",
    ),
    (
        "tf-translate -freeze conditional.pbtxt -tf-savedmodel-exported-names=f",
        "name tensors with -tf-output-arrays",
        "tf-translate -freeze conditional.pbtxt -tf-output-arrays=y",
    ),
    (
        "tf-translate -freeze conditional.pbtxt",
        "choose with -tf-output-arrays",
        "tf-translate -freeze conditional.pbtxt -tf-output-arrays=y",
    ),
    (
        "tf-opt model.mlir -p tf-variables-to-io",
        "run tf-standard-pipeline first",
        "tf-opt model.mlir -p tf-standard-pipeline,tf-variables-to-io",
    ),
    (
        "tf-opt conditional.mlir -p tf-executor-to-functional-conversion",
        "run tf-functionalize-control-flow first",
        "tf-opt conditional.mlir -tf-functionalize-control-flow"
        " -tf-executor-to-functional-conversion",
    ),
    (
        "tf-translate -to-savedmodel awaited.pbtxt -tf-output-arrays=y",
        "name it with -tf-input-arrays",
        "tf-translate -to-savedmodel awaited.pbtxt -tf-output-arrays=y -tf-input-arrays=x",
    ),
    (
        "tf-translate -to-ir newer.pbtxt",
        "-allow-unknown-fields skips",
        "tf-translate -to-ir newer.pbtxt -allow-unknown-fields",
    ),
    (
        "tf-translate -to-ir custom.pbtxt",
        "-tf-extra-opdefs=FILE",
        "tf-translate -to-ir custom.pbtxt -tf-extra-opdefs=custom_ops.pbtxt",
    ),
    (
        "tf-translate -to-ir custom_ops.pbtxt",
        "go to -tf-extra-opdefs",
        "tf-translate -to-ir custom.pbtxt -tf-extra-opdefs=custom_ops.pbtxt",
    ),
    (
        "tf-translate -graphdef-to-mlir custom.pbtxt",
        "or use -graphdef-to-ir",
        "tf-translate -graphdef-to-ir custom.pbtxt",
    ),
    (
        "tf-translate -mlir-to-graphdef plain.mlir",
        "-ir-to-graphdef also takes plain functions",
        "tf-translate -ir-to-graphdef plain.mlir",
    ),
    (
        "tf-translate -to-ir left_over.pbtxt",
        "prune it with -tf-output-arrays and -tf-prune-unused-nodes",
        "tf-translate -to-ir left_over.pbtxt -tf-output-arrays=y -tf-prune-unused-nodes",
    ),
    (
        "tf-translate -to-ir opaque.pbtxt -tf-input-arrays=x",
        "give it with -tf-input-data-types",
        "tf-translate -to-ir opaque.pbtxt -tf-input-arrays=x -tf-input-data-types=DT_FLOAT",
    ),
    (
        "tf-opt region.mlir -p tf-standard-pipeline",
        "run tf-ref-variables-to-resources first",
        "tf-opt region.mlir -p tf-ref-variables-to-resources,tf-standard-pipeline",
    ),
    (
        "tf-translate -freeze refs.mlir -tf-checkpoint=ckpt -tf-written-variables=keep",
        "run tf-ref-variables-to-resources before tf-standard-pipeline",
        "tf-translate -freeze resources.mlir -tf-checkpoint=ckpt -tf-written-variables=keep",
    ),
    (
        "tf-opt conditional.pbtxt",
        "`tf-translate -graphdef-to-ir` makes",
        "tf-translate -graphdef-to-ir conditional.pbtxt",
    ),
]


def status_of(command):
    name, *words = shlex.split(command)
    return {"tf-opt": tf_opt, "tf-translate": tf_translate}[name].main(words)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hints")
    shutil.copytree(ROOT / "examples/saved_model", folder / "model")
    for file in (
        "examples/conditional.pbtxt",
        "tests/lit/tools/Inputs/scaled.pbtxt",
        "tests/lit/tools/freeze_training_flag.pbtxt",
    ):
        shutil.copy(ROOT / file, folder)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    write_checkpoint(
        folder / "ckpt", {"scale": np.ones(2, np.float32), "mean": np.ones((), np.float32)}
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert not any(map(status_of, PREPARATIONS))
        yield folder


@pytest.mark.parametrize(("command", "hint", "advised"), HINTS, ids=[hint for _, hint, _ in HINTS])
def test_the_advised_command_works(folder, tmp_path, capsys, command, hint, advised):
    status_of(f"{command} -o {tmp_path / 'first'}")
    assert hint in capsys.readouterr().err.partition("hint: ")[2]
    assert status_of(f"{advised} -o {tmp_path / 'second'}") == 0, capsys.readouterr().err
