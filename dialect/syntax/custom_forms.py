"""Read the ops that have a syntax of their own: modules, functions and tf_executor's."""

from collections.abc import Callable, Sequence
from functools import partial

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    ModuleOp,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, Region, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.attributes import FALSE, TRUE, int_attr, string_attr
from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf_executor import CONTROL, TOKEN, ExecutorOp, is_control
from tf_translate.dialect.ir.xdsl_compat import add_body, new_op, operands_of, type_of
from tf_translate.dialect.syntax.op_parser import VALUE_NAME, Argument, OpParser, build, with_block
from tf_translate.dialect.syntax.scanner import SPACE, SUFFIX_NAME, token

Attributes = dict[str, Attribute]

_RESULT_NAME = rf"%{SUFFIX_NAME}(?::\d++)?{SPACE}"
_NEXT_OP = token(rf"{_RESULT_NAME}(?:,{SPACE}{_RESULT_NAME})*+=")
_MAX_OUTPUTS = 1 << 20


def _attributes_clause(parser: OpParser) -> Attributes:
    return parser.dictionary() if parser.accept_word("attributes") else {}


def _joined(parser: OpParser, spelled: Attributes, read: Callable[[], Attributes]) -> Attributes:
    """What the syntax spells out, with the dictionary that comes next."""
    start = parser.position
    written = read()
    if twice := spelled.keys() & written.keys():
        parser.fail(f"the attribute '{min(twice)}' is given twice", start)
    return spelled | written


def _module(parser: OpParser) -> Operation:
    name: Attributes = {"sym_name": StringAttr(parser.symbol())} if parser.at("@") else {}
    module = build(ModuleOp, (), (), _joined(parser, name, lambda: _attributes_clause(parser)))
    module.add_region(parser.region(isolated=True))
    return module


def _function(parser: OpParser) -> Operation:
    spelled: Attributes = {}
    for visibility in ("private", "public", "nested"):
        if not spelled and parser.accept_word(visibility):
            spelled["sym_visibility"] = StringAttr(visibility)
    spelled["sym_name"] = StringAttr(parser.symbol())
    arguments: list[Argument] = []

    def annotated_type() -> tuple[Attribute, Attributes]:
        return parser.type(), parser.optional_dictionary()

    def parameter() -> tuple[Attribute, Attributes]:
        name = parser.match(VALUE_NAME)
        if name:
            parser.expect(":")
        annotated, location = annotated_type(), parser.optional_location()
        if name:
            arguments.append(Argument(name, annotated[0], location))
        return annotated

    start = parser.position
    inputs = parser.items("(", parameter, ")")
    outputs = []
    if parser.accept("->"):
        outputs = (
            parser.items("(", annotated_type, ")") if parser.at("(") else [(parser.type(), {})]
        )
    types = ([each for each, _ in side] for side in (inputs, outputs))
    spelled["function_type"] = FunctionType.from_lists(*types)
    for name, side in (("arg_attrs", inputs), ("res_attrs", outputs)):
        if any(attributes for _, attributes in side):
            spelled[name] = ArrayAttr(DictionaryAttr(attributes) for _, attributes in side)
    function = build(FuncOp, (), (), _joined(parser, spelled, lambda: _attributes_clause(parser)))
    if not parser.at("{") or parser.at("{-#"):
        function.add_region(Region())
        return function
    if arguments and len(arguments) != len(inputs):
        parser.fail("either all arguments have names, or none has", start)
    function.add_region(with_block(parser.region(arguments, isolated=True)))
    return function


def _call(parser: OpParser) -> Operation:
    callee: Attributes = {"callee": SymbolRefAttr(parser.symbol())}
    operands = parser.operands_in_parentheses()
    attributes = _joined(parser, callee, parser.optional_dictionary)
    return build(CallOp, operands, parser.result_types(operands), attributes)


def _constant(parser: OpParser) -> Operation:
    """TensorFlow prints this op too, and xDSL's parser would misread its hexadecimal floats."""
    start = parser.position
    attributes = parser.optional_dictionary()
    value = attributes["value"] = parser.attribute()
    if isinstance(value, ConstantAttr):
        result = tensor_type(*value.spec)
    else:
        result = getattr(value, "type", None) or parser.fail("this value has no type", start)
    with parser.blaming(start):
        return build(parser.op_class("arith.constant", start), (), (result,), attributes)


def _terminator(cls: type[Operation], parser: OpParser) -> Operation:
    attributes = parser.optional_dictionary()
    operands = parser.operands()
    if operands:
        parser.expect(":")
        start = parser.position
        parser.check_types(operands, parser.types(), start)
    return new_op(cls, operands, (), {}, _joined(parser, attributes, parser.optional_dictionary))


def _container(
    cls: type[executor.GraphOp | executor.IslandOp], parser: OpParser, controls: Sequence[SSAValue]
) -> Operation:
    """The results are those of the terminator, which may be left out if there are none."""
    region = with_block(parser.region())
    block = region.blocks[-1]
    last, implied = block.last_op, ()
    if type(last) is not cls.terminator_class:
        last = new_op(cls.terminator_class, (), (), {}, {})
        implied = (last,)  # type: ignore[assignment]
        block.add_op(last)
    types = [type_of(value) for value in operands_of(last) if not is_control(value)]
    op = executor.create_node(cls, controls, types, parser.optional_dictionary())
    op.add_region(region)
    vars(op)["implied_ops"] = implied
    return op


def _island(parser: OpParser) -> Operation:
    controls = parser.operands_in_parentheses() if parser.at("(") else ()
    if not parser.accept("wraps"):
        return _container(executor.IslandOp, parser, controls)
    start = parser.position
    op = parser.generic_op()
    if type(op) is FuncOp or type(op) is ModuleOp:
        parser.fail(f"an island cannot wrap a {op.name}", start)
    results = tuple(op.results)
    island = new_op(executor.IslandOp, controls, (*map(type_of, results), CONTROL), {}, {})
    vars(island)["implied_ops"] = body = op, new_op(executor.YieldOp, results, (), {}, {})
    add_body(island, body)
    return island


ShortForm = Callable[[Attribute], tuple[Sequence[Attribute], Sequence[Attribute]]]
"""From the one type that is written, the types of the data operands and data results."""


def _node(
    cls: type[ExecutorOp],
    short_form: ShortForm,
    parser: OpParser,
    operands: Sequence[SSAValue] | None = None,
    spelled: Attributes | None = None,
) -> Operation:
    """Read `operands : type {attributes}`, where the type is a function type or a short form."""
    operands = parser.operands() if operands is None else operands
    parser.expect(":")
    start = parser.position
    inputs: Sequence[Attribute]
    if parser.at("("):
        inputs, results = parser.signature()
    else:
        inputs, data_results = short_form(parser.type())
        results = [*data_results, CONTROL] if cls.has_control_result else []
    # The verifier checks the operands whose types are not written.
    parser.check_types(operands[: len(inputs)], inputs, start)
    attributes = _joined(parser, spelled or {}, parser.optional_dictionary)
    return build(cls, operands, results, attributes)


def _forwarding(data: Attribute) -> tuple[Sequence[Attribute], Sequence[Attribute]]:
    return (data,), (data,)


def _switch_n(parser: OpParser) -> Operation:
    operands = parser.operands()
    parser.expect_word("of")
    start = parser.position
    count = parser.decimal()
    if count > _MAX_OUTPUTS:
        parser.fail(f"a _SwitchN can have at most {_MAX_OUTPUTS} outputs", start)
    if parser.at("("):
        operands += parser.operands_in_parentheses()
    # TensorFlow prints the type of the results here, which the operand need not have.
    spelled = {"num_outs": int_attr(count)}
    return _node(executor.SwitchNOp, lambda t: ((), (t,) * count), parser, operands, spelled)


def _enter(parser: OpParser) -> Operation:
    operands = parser.operands()
    parser.expect_word("frame")
    spelled = {"frame_name": string_attr(parser.string())}
    iterations = executor.DEFAULT_PARALLEL_ITERATIONS
    if parser.accept_word("parallel_iterations"):
        iterations = -parser.decimal() if parser.accept("-") else parser.decimal()
    spelled["parallel_iterations"] = int_attr(iterations)
    spelled["is_constant"] = TRUE if parser.accept_word("constant") else FALSE
    return _node(executor.EnterOp, _forwarding, parser, operands, spelled)


def _sink(parser: OpParser) -> Operation:
    parser.expect("[")
    operands = parser.operands()
    parser.expect("]")
    operands += parser.operands()
    return _node(executor.NextIterationSinkOp, lambda t: ((TOKEN, t), ()), parser, operands)


def _control_trigger(parser: OpParser) -> Operation:
    operands = () if _NEXT_OP.match(parser.text, parser.position) else parser.operands()
    return build(executor.ControlTriggerOp, operands, (CONTROL,), parser.optional_dictionary())


_INDEX = tensor_type(dtypes.INT32, ())
_SHORT_FORMS: dict[type[ExecutorOp], ShortForm] = {
    executor.SwitchOp: lambda data: ((data,), (data, data)),
    executor.MergeOp: lambda data: ((data,), (data, _INDEX)),
    executor.ExitOp: _forwarding,
    executor.LoopCondOp: _forwarding,
    executor.NextIterationSourceOp: lambda data: ((), (data, TOKEN)),
}

CUSTOM_FORMS: dict[str, Callable[[OpParser], Operation]] = {
    **dict.fromkeys(("module", "builtin.module"), _module),
    **dict.fromkeys(("func.func", "func", "builtin.func"), _function),
    **dict.fromkeys(("func.call", "call"), _call),
    **dict.fromkeys(("func.return", "return"), partial(_terminator, ReturnOp)),
    **dict.fromkeys(("arith.constant", "constant"), _constant),
    **{cls.name: partial(_node, cls, short_form) for cls, short_form in _SHORT_FORMS.items()},
    executor.FetchOp.name: partial(_terminator, executor.FetchOp),
    executor.YieldOp.name: partial(_terminator, executor.YieldOp),
    executor.GraphOp.name: lambda parser: _container(executor.GraphOp, parser, ()),
    executor.IslandOp.name: _island,
    executor.SwitchNOp.name: _switch_n,
    executor.EnterOp.name: _enter,
    executor.NextIterationSinkOp.name: _sink,
    executor.ControlTriggerOp.name: _control_trigger,
}
