"""The parser reads back what the printer writes, and refuses anything else with a position."""

import math
import random
import re
from pathlib import Path

import pytest
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, SymbolRefAttr

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import UNIT, string_attr, to_attribute
from tf_translate.dialect.ir.constants import TensorAttr, TensorProtoAttr
from tf_translate.dialect.ir.locations import node_name, set_node_name
from tf_translate.dialect.ir.tensors import TensorSpec, element_type, tensor_type
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.ir.tf_type import FuncAttr, PlaceholderAttr, ShapeAttr
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import PrintOptions, module_text

ALL_DTYPES = list(dtypes.BY_NUMBER.values())
DENSE_DTYPES = [
    *(d for d in ALL_DTYPES if d.bits and not d.is_ref and d.kind != "quantized"),
    dtypes.STRING,
]
SPELLINGS = [
    PrintOptions(),
    PrintOptions(locations="aliases"),
    PrintOptions(locations="inline", legacy_syntax=True),
]
FORMS = (Path(__file__).parent / "lit/dialect/parse-forms.mlir").read_text().split("// -----")
PIECES = ["a", "0x", "_", " ", '"', "\\", "\n", "\0", "é", "😀", "//", "{", "}", ">", "#", "%", "@"]


def random_name(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 5)))


def random_shape(rng):
    return rng.choice([None, tuple(rng.choices([None, 0, 1, 7, 2**62], k=rng.randint(0, 3)))])


def random_tensor(rng, dtype):
    shape = tuple(rng.choices([0, 1, 2, 3, 11, 11], k=rng.randint(0, 2)))
    count = rng.choice([1, math.prod(shape), math.prod(shape)])
    if dtype is dtypes.STRING:
        strings = (rng.choice([b"0x41", rng.randbytes(3), b""]) for _ in range(count))
        return TensorAttr.of(dtype, shape, tuple(strings))
    if dtype.bits < 8:
        least = -(1 << dtype.bits - 1) if dtype.kind == "int" else 0
        values = (least + rng.randrange(1 << dtype.bits) for _ in range(count))
        return TensorAttr.of(dtype, shape, bytes(value % 256 for value in values))
    # These bytes make zeros, infinities and NaNs likely.
    alphabet = rng.choice([range(256), b"\x00\x00\x80\x7f\xff\xf0\x7c\x01"])
    return TensorAttr.of(dtype, shape, bytes(rng.choices(alphabet, k=count * dtype.itemsize)))


def random_type(rng):
    held = tuple(TensorSpec(dtypes.STRING, random_shape(rng)) for _ in range(rng.randint(0, 2)))
    return tensor_type(rng.choice([*ALL_DTYPES, dtypes.VARIANT]), random_shape(rng), held)


def random_dictionary(rng, depth):
    return {random_name(rng): random_attribute(rng, depth - 1) for _ in range(rng.randint(0, 3))}


def random_attribute(rng, depth=2):
    makers = [
        lambda: to_attribute(rng.choice([True, False, 0, -(2**63), 2**63 - 1])),
        lambda: to_attribute(rng.choice([0.1, -0.0, 1e-45, 3e38, math.inf, math.nan])),
        lambda: string_attr(rng.choice([random_name(rng), rng.randbytes(4)])),
        lambda: element_type(rng.choice(ALL_DTYPES)),
        lambda: random_type(rng),
        lambda: ShapeAttr(random_shape(rng)),
        lambda: SymbolRefAttr(random_name(rng)),
        lambda: PlaceholderAttr(random_name(rng)),
        lambda: random_tensor(rng, rng.choice(DENSE_DTYPES)),
        lambda: TensorProtoAttr((TensorSpec(dtypes.QINT8, (2,)), rng.randbytes(5))),
        lambda: UNIT,
    ]
    if depth:
        makers += [
            lambda: ArrayAttr(random_dictionary(rng, depth).values()),
            lambda: DictionaryAttr(random_dictionary(rng, depth)),
            lambda: FuncAttr((random_name(rng), DictionaryAttr(random_dictionary(rng, depth)))),
        ]
    return rng.choice(makers)()


@pytest.mark.parametrize("dtype", DENSE_DTYPES, ids=str)
def test_constants_are_read_bit_for_bit(dtype):
    rng = random.Random(dtype.number)
    constants = {f"c{index}": random_tensor(rng, dtype) for index in range(40)}
    assert parse_module(module_text(ModuleOp([], constants))).attributes == constants


@pytest.mark.parametrize("seed", range(20))
def test_random_ops_are_read_back(seed):
    rng = random.Random(seed)
    ops, values = [], []
    for _ in range(25):
        operands = rng.sample(values, min(len(values), rng.randint(0, 3)))
        types = [random_type(rng) for _ in range(rng.randint(0, 3))]
        ops.append(create_op("Novel", operands, types, random_dictionary(rng, 3)))
        set_node_name(ops[-1], random_name(rng))
        values += ops[-1].results
    module = ModuleOp(ops)
    for options in SPELLINGS:
        text = module_text(module, options)
        parsed = parse_module(text.encode())
        assert parsed.is_structurally_equivalent(module)
        assert list(map(node_name, parsed.ops)) == list(map(node_name, ops))
        assert module_text(parsed, options) == text


@pytest.mark.parametrize("options", SPELLINGS)
def test_printing_what_was_parsed_gives_the_same_text(options):
    for form in FORMS:
        text = module_text(parse_module(form), options)
        assert module_text(parse_module(text), options) == text


def mutated(rng, text):
    tokens = re.findall(r'"[^"\n]*"|[\w.]+|\s+|.', re.sub(r"(?m)^//.*\n", "", text))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(tokens))
        other = rng.choice([*tokens, *PIECES, "-", "9" * 25, "1e999", "0x", '""'])
        if rng.random() < 0.6:  # A token of the same kind keeps more of the text valid.
            kind = re.compile(r"\w" if tokens[at][:1].isalnum() else re.escape(tokens[at][:1]))
            tokens[at] = rng.choice(list(filter(kind.match, tokens)))
            continue
        tokens[at : at + rng.choice([0, 1, 1, 1, 5])] = rng.choice([[], [other], [other]])
        tokens = tokens or [""]
    return "".join(tokens)


def is_refused(text):
    """Any other outcome than a located error, or text that can be read again, fails the test."""
    try:
        module = parse_module(text, "f.mlir")
        verify_module(module, strict=False)
    except TranslateError as error:
        assert error.place.file == "f.mlir" and error.place.line >= 1, text
        return True
    printed = module_text(module)
    assert module_text(parse_module(printed)) == printed, text
    return False


def test_damaged_text_gets_a_located_error():
    rng = random.Random(0)
    assert sum(is_refused(mutated(rng, rng.choice(FORMS))) for _ in range(1500)) > 500


def test_cut_off_text_gets_a_located_error():
    for form in FORMS:
        text = module_text(parse_module(form)).rstrip()
        assert all(is_refused(text[:end]) for end in range(1, len(text), 7))


DOUBLING_ALIASES = "#a0 = [1]\n" + "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(60))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"tf.A"() {a = "' + "/job:localhost" * 10_000, "not closed"),
        ('"tf.A"() {a = vector<2xf32>, b = "' + "/job:localhost" * 10_000, "not closed"),
        ('"tf.A"() {a = ' + "[" * 10_000, "levels deep"),
        ('"tf.A"() : () -> ' + "tensor<" * 10_000, "nested"),
        ("module {" * 10_000, "nested"),
        ("#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(500)), "levels deep"),
        (DOUBLING_ALIASES, "too large"),
        ('"tf.A"() {a = dense<[[]]> : tensor<999999999999x0xf32>} : () -> ()', "laid out"),
        ('"tf.A"() {a = dense<1> : tensor<4294967296x4294967296xi8>} : () -> ()', "count"),
        ('"tf.A"() {a = ' + "9" * 5000 + "} : () -> ()", "integer"),
        ('"tf.A"() : () -> () loc("f":' + "9" * 5000 + ":1)", "too large"),
        ('"tf.A"() {a = dense<"0x01 02"> : tensor<2xi8>} : () -> ()', "hexadecimal"),
        (b'"tf.A"() : () -> () loc("\xff")', "UTF-8"),
        ('"func.func"() ({}) : () -> ()', "sym_name"),
        ('"builtin.module"() : () -> ()', "one region"),
        ('"func.call"() : () -> ()', "callee"),
        ('func.func @f() attributes {sym_visibility = "secret"}', "visibility"),
        ('"tf.\\00"() : () -> ()', "unknown op"),
        (b"ML\xefR\x0d", "bytecode"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_extreme_text_gets_a_short_error(text, cause):
    with pytest.raises(TranslateError, match=cause) as raised:
        parse_module(text)
    assert len(str(raised.value)) < 500


def test_a_long_stack_trace_needs_no_recursion():
    frames = "".join(f'#l{i + 1} = loc(callsite("f":{i}:0 at #l{i}))\n' for i in range(3000))
    text = f'"tf.A"() : () -> () loc(fused["A:", "a", #l3000])\n#l0 = loc("g":1:1)\n{frames}'
    for options in SPELLINGS:
        printed = module_text(parse_module(text), options)
        assert printed.count("callsite") == 3000
        assert list(map(node_name, parse_module(printed).ops)) == ["a"]


def test_an_attribute_may_have_an_empty_name():
    assert not is_refused('%0 = "tf.Placeholder"() {"" = 1} : () -> tensor<f32>')


def test_ops_without_a_location_get_their_position():
    module = parse_module('\ufeff// é\r\n\r\n  %0 = "tf.A"() : () -> tensor<f32>\r\n', "f.mlir")
    assert str(module.ops.first.location) == 'loc("f.mlir":3:8)'
