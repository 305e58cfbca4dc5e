"""The builders of `ops`, and those that tf-opgen writes."""

import inspect
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from xdsl.builder import ImplicitBuilder
from xdsl.ir import Block

from tf_translate.dialect import ops
from tf_translate.dialect.builders.names import snake_case
from tf_translate.dialect.builders.source import stub_source
from tf_translate.dialect.ir import dtypes, tf
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.rewriting.values import constant_value
from tf_translate.tools import tf_opgen
from tf_translate.translate import protos

ROOT = Path(__file__).parent.parent


def value(shape, dtype=dtypes.FLOAT32):
    return Block(arg_types=[tensor_type(dtype, shape)]).args[0]


def types_of(op):
    return [str(result.type) for result in op.results]


def test_result_types_are_inferred():
    product = ops.mat_mul(value((3, 2)), value((3, None)), transpose_a=True, name="product")
    assert type(product) is ops.MatMulOp is tf.MatMulOp
    assert types_of(product) == ["tensor<2x?xf32>"]
    assert (product.transpose_a, product.transpose_b, product.T) == (True, False, dtypes.FLOAT32)
    assert node_name(product) == "product"
    assert types_of(ops.shape(product, out_type=np.int64)) == ["tensor<2xi64>"]
    assert types_of(ops.split(1, value((2, 6)), 3)) == ["tensor<2x2xf32>"] * 3
    assert types_of(ops.concat_v2([value((2, 1)), value((2, 4))], -1)) == ["tensor<2x5xf32>"]
    assert types_of(ops.placeholder("int8", [None, 3])) == ["tensor<?x3xi8>"]
    assert types_of(ops.variable_v2([2], "float32")) == ["tensor<2x!tf_type.f32ref>"]


def test_data_becomes_a_constant_of_the_type_that_the_op_needs():
    assert constant_value(ops.mul(2, value((), dtypes.FLOAT16)).x).dtype == np.float16
    assert constant_value(ops.add_v2(value((), dtypes.FLOAT64), 0.1).y) == 0.1
    assert constant_value(ops.add_v2(value((), dtypes.INT64), 2.0).y).dtype == np.int64
    assert types_of(ops.reshape(value((2, 3)), [-1])) == ["tensor<6xf32>"]
    assert types_of(ops.reshape(value((1,)), [])) == ["tensor<f32>"]
    assert types_of(ops.sum_(value((2, 3)), [])) == ["tensor<2x3xf32>"]
    assert ops.const(["a", "b"]).value.tolist() == [b"a", b"b"]


def test_an_op_with_several_lists_tells_them_apart():
    indices, data = [value((2,), dtypes.INT32)] * 2, [value((2, 5))] * 2
    assert ops.dynamic_stitch(indices, data).data == tuple(data)
    send = ops.send_tpu_embedding_gradients(data, [value(())], "")
    assert (len(send.inputs), len(send.learning_rates)) == (2, 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda x: ops.add_v2(x, value((2, 3), dtypes.INT32)), "tf.AddV2: input 'y' is int32"),
        (lambda x: ops.mat_mul(x, x), "tf.MatMul: .*3.*2"),
        (lambda x: ops.add_v2(value((), dtypes.INT32), 0.5), "0.5 cannot be .* int32"),
        (lambda x: ops.add_v2(value((), dtypes.INT8), 300), "300 cannot be .* int8"),
        (lambda x: ops.add_v2(x, "text"), "cannot be .* float32"),
        (lambda x: ops.add_v2(x, None), "input 'y' is None"),
        (lambda x: ops.neg(ops.unique(value((3,)))), "has 2 results"),
        (lambda x: ops.bias_add(x, [1, 2, 3], data_format="HW"), "must be one of"),
        (lambda x: ops.bias_add(x, [1, 2, 3], data_format=4), "expected a string"),
        (lambda x: ops.cast(x, "float33"), "not a TensorFlow dtype"),
        (lambda x: ops.add_n(x), "'inputs' must be a list"),
        (lambda x: ops.split(0, x, -1), "num_split"),
    ],
)
def test_a_misfit_is_refused_and_leaves_no_use_behind(make, cause):
    x = value((2, 3))
    with pytest.raises(ValueError, match=cause):
        make(x)
    assert x.first_use is None


def test_an_implicit_builder_takes_the_ops():
    block = Block(arg_types=[tensor_type(dtypes.FLOAT32, ())])
    with ImplicitBuilder(block) as (x,):
        ops.relu(ops.mul(x, 2))
    assert [op.name for op in block.ops] == ["tf.Const", "tf.Mul", "tf.Relu"]


def test_every_op_has_a_builder():
    builders = [getattr(ops, name) for name in dir(ops) if not name.endswith("Op")]
    assert len(builders) == len(builtin_names())
    assert all(list(inspect.signature(each).parameters)[-1] == "name" for each in builders)


def test_the_stub_is_current():
    is_current = (ROOT / "dialect/ops.pyi").read_text() == stub_source()
    assert is_current, "run: python -m tf_translate.tools.generate_stub"


def test_importing_the_builders_makes_none():
    code = (
        "import sys, tf_translate.dialect.ops; print([m for m in sys.modules if 'builders' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("op", "name"),
    [
        ("AcmeLRNWarp", "acme_lrn_warp"),
        ("Conv2DBackpropInput", "conv2d_backprop_input"),
        ("L2Loss", "l2_loss"),
        ("TopKV2", "top_kv2"),
        ("Addons>SkipGram", "addons_skip_gram"),
        ("_XlaRun", "_xla_run"),
    ],
)
def test_snake_case(op, name):
    assert snake_case(op) == name


def generated(tmp_path, message, *flags):
    (tmp_path / "ops.pb").write_bytes(message.SerializeToString())
    words = [str(tmp_path / "ops.pb"), "-o", str(tmp_path / "made.py"), *flags]
    assert tf_opgen.main(words) == 0
    return runpy.run_path(str(tmp_path / "made.py"))


def test_generated_names_are_distinct_and_shadow_nothing(tmp_path):
    names = ["Lambda", "Filter", "Build", "Secret", "TwinOP", "TwinOp", "TF", "Relu"]
    op_list = protos.OpList(op=[{"name": name} for name in names[:-1]])
    op_list.op[0].input_arg.add(name="name", type=1)
    op_list.op[0].attr.add(name="from", type="int")
    op_list.op[0].attr.add(name="build", type="bool")
    made = generated(tmp_path, op_list, "-hidden", "Secret")
    for name, op in {"filter_": 1, "build_": 2, "_secret": 3, "twin_op": 4, "twin_op_": 5}.items():
        assert made[name]().name == f"tf.{names[op]}"
    assert made["tf"]().name == "tf.TF"
    op = made["lambda_"](name_=1.0, from_=3, build_=True, name="n")
    assert (op.from_, op.build, node_name(op)) == (3, True, "n")


@pytest.mark.parametrize(
    "text",
    [
        '"""\nraise SystemExit\n"""',
        '"',
        '""""" x',
        "ends with \\",
        "\\N{x} \0 \x1b \u2028 é",
        "{x} %s",
    ],
)
def test_text_in_an_op_def_stays_text(tmp_path, text):
    op_list = protos.OpList()
    op = op_list.op.add(name=f"Odd{text}".replace("\0", ""), summary=text, description=text)
    op.input_arg.add(name=f"a{text}", type=1, description=text)
    op.output_arg.add(name=f"b{text}", type=1, description=text)
    mode = op.attr.add(name=f"c{text}", type="string", description=text)
    mode.default_value.s = text.encode()
    mode.allowed_values.list.s.append(text.encode())
    made = generated(tmp_path, op_list)
    (builder,) = (member for name, member in made.items() if name.startswith("odd"))
    built = builder(1.0)
    assert (built.name, built.attr(f"c{text}")) == (f"tf.{op.name}", text)
    assert builder.__doc__.startswith(text.split()[0])


def test_builders_come_from_a_meta_graph_too(tmp_path):
    meta_graph = protos.message_class("MetaGraphDef")()
    meta_graph.graph_def.node.add(name="n", op="Spread")
    op = meta_graph.meta_info_def.stripped_op_list.op.add(
        name="Spread", summary="Long words. " * 30
    )
    op.input_arg.add(name="parts", type_attr="T", number_attr="N")
    op.output_arg.add(name="copies", type_attr="T", number_attr="count")
    op.attr.add(name="limit", type="float", default_value={"f": float("inf")})
    for name, kind in (("T", "type"), ("N", "int"), ("count", "int")):
        op.attr.add(name=name, type=kind)
    spread = generated(tmp_path, meta_graph)["spread"]
    assert list(inspect.signature(spread).parameters) == ["parts", "count", "limit", "name"]
    built = spread([value((), dtypes.INT8)] * 3, 2)
    assert (types_of(built), built.N, built.limit) == (["tensor<*xi8>"] * 2, 3, float("inf"))
    assert max(map(len, (tmp_path / "made.py").read_text().splitlines())) <= 100
