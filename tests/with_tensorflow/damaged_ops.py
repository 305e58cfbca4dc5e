"""Functions of one op: a valid call from the shape cases, changed at random."""

import math
import random

import numpy as np
from shape_cases import INPUTS
from shape_cases.draw import Draw, Leaf
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import RESOURCE
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of, tensor_type
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.shapes import infer_op


def changed_shape(rng, shape):
    sizes = list(shape or ())
    kind = rng.choice(["grow", "shrink", "resize", "resize"] if sizes else ["grow"])
    if kind == "grow":
        sizes.insert(rng.randint(0, len(sizes)), rng.randint(1, 3))
    elif kind == "shrink":
        del sizes[rng.randrange(len(sizes))]
    else:
        sizes[rng.randrange(len(sizes))] = rng.randint(0, 6)
    return tuple(sizes)


def changed_numbers(rng, numbers):
    array = np.array(numbers)
    if array.size:
        array.flat[rng.randrange(array.size)] = rng.choice([-5, -3, -2, -1, 0, 1, 2, 3, 4, 7, 17])
    return array


def changed_attr(rng, declared, value):
    if declared.kind == "int":
        return int(changed_numbers(rng, value))
    if declared.kind == "list(int)":
        return rng.choice([changed_numbers(rng, value).tolist(), [*value, 1], value[1:]])
    if declared.kind == "float":
        return rng.choice([-9.0, 0.0, 9.0])
    return not value if declared.kind == "bool" else rng.choice(declared.allowed or [value])


def vaguer(rng, shape, odds):
    if shape is None or rng.random() < odds:
        return None
    return tuple(None if rng.random() < odds else size for size in shape)


def type_of(operand):
    if not isinstance(operand, Leaf):
        return tensor_type(operand.dtype)
    spec = TensorSpec(operand.dtype, operand.array.shape)
    return (
        tensor_type(RESOURCE, (), (spec,)) if operand.holder == "resource" else tensor_type(*spec)
    )


def build(call, operands, attrs, result_types):
    """Each operand is a constant or the type of an argument."""
    arguments = [each for each in operands if not isinstance(each, TensorAttr)]
    function = FuncOp("f", (arguments, ()))
    block, unused = function.body.block, iter(function.args)
    values = []
    for each in operands:
        if isinstance(each, TensorAttr):
            block.add_op(create_op("Const", [], [tensor_type(*each.spec)], {"value": each}))
        values.append(block.last_op.results[0] if isinstance(each, TensorAttr) else next(unused))
    op = create_op(call.op, values, result_types, attrs)
    block.add_ops([op, ReturnOp()])
    return ModuleOp([function]), op


def damaged_op(name, seed):
    rng = random.Random(f"{name} {seed}")
    call, schema = Draw(rng, name).evaluate(rng.choice(INPUTS[name]).text), find_schema(name)
    inputs = [each for group in call.inputs for each in (group if type(group) is list else [group])]
    operands = [
        TensorAttr.from_numpy(each.array, each.dtype)
        if isinstance(each, Leaf) and each.dtype.is_integer and not each.holder
        else type_of(each)
        for each in inputs
    ]
    attrs = {key: value for key, value in call.attrs.items() if key not in schema.derived}
    _, valid = build(call, operands, attrs, [tensor_type(dtype) for dtype in call.dtypes])
    infer_op(valid)
    results = [spec_of(result.type) for result in valid.results]
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2])):
        part = rng.choice(["operand", "operand", "value", "result", "attribute"])
        index = rng.randrange(len(operands)) if operands else None
        constant = operands[index] if operands and isinstance(operands[index], TensorAttr) else None
        if part == "operand" and constant:
            shape = changed_shape(rng, constant.data.shape)
            array = np.resize(constant.numpy(), math.prod(shape)).reshape(shape)
            operands[index] = TensorAttr.from_numpy(array, constant.data.dtype)
        elif part == "operand" and operands:
            spec = spec_of(operands[index])
            operands[index] = tensor_type(spec.dtype, changed_shape(rng, spec.shape))
        elif part == "value" and constant and constant.data.dtype.kind == "int":
            operands[index] = TensorAttr.from_numpy(changed_numbers(rng, constant.numpy()))
        elif part == "attribute" and (names := sorted(attrs.keys() - schema.typing_attrs)):
            key = rng.choice(names)
            attrs[key] = changed_attr(rng, schema.attr[key], attrs[key])
        elif results:
            index = rng.randrange(len(results))
            results[index] = results[index]._replace(shape=changed_shape(rng, results[index].shape))
    odds = rng.choice([0, 0, 0.15, 0.4])
    for index, each in enumerate(operands):
        is_constant = isinstance(each, TensorAttr)
        spec = each.spec if is_constant else spec_of(each)
        if not is_constant or not spec.dtype.is_integer or rng.random() < 0.25:
            operands[index] = tensor_type(spec.dtype, vaguer(rng, spec.shape, odds), spec.subtypes)
    types = [tensor_type(r.dtype, vaguer(rng, r.shape, odds), r.subtypes) for r in results]
    return build(call, operands, attrs, types)[0]
