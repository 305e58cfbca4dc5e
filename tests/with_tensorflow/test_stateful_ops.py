"""Small programs with lists, variables, tables and random ops, run here and in TensorFlow."""

import numpy as np
import pytest
import tensorflow as tf

from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.translate import ImportOptions, run_model

raw = tf.raw_ops
X = np.arange(12, dtype=np.float32).reshape(4, 3) - 4
FLOAT = {"element_dtype": tf.float32}


def graph_of(program):
    """The program is a function, so that its effects happen in the order in which it is written."""
    with tf.Graph().as_default() as graph:
        results = tf.function(program, autograph=False)(
            tf.compat.v1.placeholder("float32", name="x")
        )
        names = [tf.identity(result).op.name for result in tf.nest.flatten(results)]
    return graph, names


def run_here(graph, names):
    options = ImportOptions(inputs=["x"], outputs=names)
    return list(run_model(graph.as_graph_def().SerializeToString(), {"x": X}, options).values())


def run_in_tensorflow(graph, names):
    config = tf.compat.v1.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    with tf.compat.v1.Session(graph=graph, config=config) as session:
        return session.run([f"{name}:0" for name in names], {"x:0": X})


def stack(handle, shape=-1):
    return raw.TensorListStack(input_handle=handle, element_shape=shape, **FLOAT)


def list_of(x):
    return raw.TensorListFromTensor(tensor=x, element_shape=-1)


def reserved(count, shape=-1):
    return raw.TensorListReserve(element_shape=shape, num_elements=count, **FLOAT)


def variable(value, name="v"):
    value = tf.convert_to_tensor(value)
    handle = raw.VarHandleOp(dtype=value.dtype, shape=None, shared_name=name)
    raw.AssignVariableOp(resource=handle, value=value)
    return handle, lambda: raw.ReadVariableOp(resource=handle, dtype=value.dtype)


def find(table, keys, default):
    return raw.LookupTableFindV2(table_handle=table, keys=keys, default_value=default)


def static_table(keys, values):
    table = raw.HashTableV2(key_dtype=tf.string, value_dtype=tf.int32, shared_name="t")
    raw.InitializeTableV2(table_handle=table, keys=keys, values=values)
    return table


def dense_table(empty="", deleted="-"):
    return raw.MutableDenseHashTableV2(
        empty_key=empty, deleted_key=deleted, value_dtype=tf.float32, initial_num_buckets=4
    )


def lists_are_values(x):
    first = list_of(x)
    changed = raw.TensorListSetItem(input_handle=first, index=1, item=x[0] * 2)
    grown = raw.TensorListSetItem(
        input_handle=first, index=20, item=x[0], resize_if_index_out_of_bounds=True
    )
    shorter, last = raw.TensorListPopBack(input_handle=changed, element_shape=-1, **FLOAT)
    pushed = raw.TensorListPushBack(input_handle=shorter, tensor=-last)
    regrown = raw.TensorListResize(input_handle=shorter, size=6)
    joined = raw.TensorListConcatLists(input_a=pushed, input_b=regrown, **FLOAT)
    summed = tf.add_n([first, changed, reserved(4), raw.ZerosLike(x=first)])
    return [*map(stack, [first, changed, grown, pushed, regrown, joined, summed]), last]


def lists_with_gaps(x):
    sparse = raw.TensorListScatterV2(
        tensor=x, indices=[5, 0, 2, 0], element_shape=-1, num_elements=8
    )
    more = raw.TensorListScatterIntoExistingList(input_handle=sparse, tensor=x[:1], indices=[8])
    return [
        stack(more),
        stack(raw.TensorListScatter(tensor=x[:2], indices=[3, 1], element_shape=[-1])),
        stack(reserved(0, [2, -1]), [-1, 5]),
        raw.TensorListGather(input_handle=sparse, indices=[1, 5], element_shape=-1, **FLOAT),
        raw.TensorListGetItem(input_handle=sparse, index=7, element_shape=-1, **FLOAT),
        raw.TensorListLength(input_handle=more),
        raw.TensorListElementShape(input_handle=reserved(1, [2, -1]), shape_type=tf.int64),
        raw.TensorListElementShape(input_handle=sparse, shape_type=tf.int32),
    ]


def lists_in_pieces(x):
    split = raw.TensorListSplit(tensor=x, element_shape=[-1, 3], lengths=[1, 0, 3])
    longer = raw.TensorListResize(input_handle=split, size=4)
    batch = raw.TensorListPushBackBatch(input_handles=tf.stack([list_of(x)] * 2), tensor=x[:2])
    return [
        raw.TensorListConcat(input_handle=split, **FLOAT),
        raw.TensorListConcatV2(
            input_handle=longer, element_shape=-1, leading_dims=[1, 0, 3, 2], **FLOAT
        ),
        raw.TensorListConcatV2(
            input_handle=reserved(2), element_shape=[2, 3], leading_dims=[], **FLOAT
        ),
        stack(batch[1]),
    ]


def gradient_of_a_loop_with_a_branch(x):
    def step(total, row):
        return tf.cond(row[0] > 0, lambda: total * row, lambda: tf.sin(total) + row)

    y = tf.scan(step, tf.ensure_shape(x, [4, 3]))
    return y, tf.gradients(y, x)


def optionals(x):
    some = raw.OptionalFromValue(components=[x, x[0]])
    doubled = tf.add_n([some, some, raw.ZerosLike(x=some)])
    values = raw.OptionalGetValue(
        optional=doubled, output_types=[tf.float32] * 2, output_shapes=[None] * 2
    )
    return values, [raw.OptionalHasValue(optional=each) for each in (some, raw.OptionalNone())]


def tensor_arrays(x):
    handle, flow = raw.TensorArrayV3(
        size=1, dtype=tf.float32, dynamic_size=True, clear_after_read=False, element_shape=[3]
    )
    flow = raw.TensorArrayScatterV3(handle=handle, indices=[4, 0], value=x[:2], flow_in=flow)
    flow = raw.TensorArrayWriteV3(handle=handle, index=2, value=x[3], flow_in=flow)
    array = {"handle": handle, "flow_in": flow}
    gradient, flow = raw.TensorArrayGradV3(source="g", **array)
    for row in x[0], x[1]:
        flow = raw.TensorArrayWriteV3(handle=gradient, index=4, value=row, flow_in=flow)
    return [
        raw.TensorArraySizeV3(**array),
        raw.TensorArrayGatherV3(indices=[1, 2, 4], dtype=tf.float32, **array),
        raw.TensorArrayConcatV3(dtype=tf.float32, **array),
        raw.TensorArrayGatherV3(handle=gradient, indices=[0, 4], flow_in=flow, dtype=tf.float32),
    ]


def tensor_array_in_pieces(x):
    handle, flow = raw.TensorArrayV3(size=2, dtype=tf.float32)
    flow = raw.TensorArraySplitV3(handle=handle, value=x, lengths=[3, 1], flow_in=flow)
    return raw.TensorArrayReadV3(handle=handle, index=1, flow_in=flow, dtype=tf.float32)


def stacks(x):
    handle = raw.StackV2(max_size=-1, elem_type=tf.float32)
    pushed = [raw.StackPushV2(handle=handle, elem=x[index]) for index in range(2)]
    return pushed, [raw.StackPopV2(handle=handle, elem_type=tf.float32) for _ in pushed]


def variables(x):
    handle, read = variable(x)
    seen = [read(), raw.VariableShape(input=handle), raw.VarIsInitializedOp(resource=handle)]
    for name in "AssignAddVariableOp", "AssignSubVariableOp":
        getattr(raw, name)(resource=handle, value=read() * x)
        seen.append(read())
    for name in "Add", "Sub", "Mul", "Div", "Min", "Max", "Update":
        scatter = getattr(raw, f"ResourceScatter{name}")
        scatter(resource=handle, indices=[2, 0, 2], updates=x[:3] + 0.5)
        scatter(resource=handle, indices=[1], updates=3.0)
        seen.append(read())
    for name in "Add", "Sub", "Min", "Max", "Update":
        scatter = getattr(raw, f"ResourceScatterNd{name}")
        scatter(ref=handle, indices=[[2, 1], [0, 0], [3, 1]], updates=x[3])
        seen.append(read())
    raw.ResourceStridedSliceAssign(ref=handle, begin=[3], end=[0], strides=[-2], value=x[:2])
    picks = {"resource": handle, "dtype": tf.float32, "indices": [[2], [0], [1], [1]]}
    gathers = raw.ResourceGather(**picks), raw.ResourceGather(batch_dims=1, **picks)
    return seen, gathers, raw.ResourceGatherNd(**picks)


def integer_variables(_):
    (handle, read), (counter, count) = variable([7, -7]), variable(3, "counter")
    raw.ResourceScatterDiv(resource=handle, indices=[0, 1], updates=[-2, 2])
    return read(), raw.ResourceCountUpTo(resource=counter, limit=4, T=tf.int32), count()


def static_tables(_):
    table = static_table(["a", "b\0", "a"], [1, 2, 1])
    return find(table, [["b\0", "b"], ["", "a"]], -1), raw.LookupTableSizeV2(table_handle=table)


def mutable_tables(x):
    table = raw.MutableHashTableOfTensorsV2(
        key_dtype=tf.int32, value_dtype=tf.float32, value_shape=[3]
    )
    raw.LookupTableInsertV2(table_handle=table, keys=[5, 6, 7, 5], values=x)
    raw.LookupTableRemoveV2(table_handle=table, keys=[6, 9])
    found = [find(table, [[5, 6]], x[0]), find(table, [1, 7, 2, 3], -x)]
    raw.LookupTableImportV2(table_handle=table, keys=[1], values=x[:1])
    return found, raw.LookupTableExportV2(table_handle=table, Tkeys=tf.int32, Tvalues=tf.float32)


def dense_tables(x):
    table, copy, pairs = dense_table(), dense_table(), dense_table(["", ""], ["-", "-"])
    raw.LookupTableInsertV2(table_handle=table, keys=["a", "b", "c"], values=x[0])
    raw.LookupTableRemoveV2(table_handle=table, keys=["b"])
    keys, values = raw.LookupTableExportV2(table_handle=table, Tkeys=tf.string, Tvalues=tf.float32)
    raw.LookupTableImportV2(table_handle=copy, keys=keys, values=values)
    raw.LookupTableInsertV2(table_handle=pairs, keys=[["a", "b"]], values=[2.0])
    found = find(copy, ["c", "b", "a"], 9.0), find(pairs, [["a", "a"], ["a", "b"]], 9.0)
    return found, tf.shape(keys), tf.shape(values), raw.LookupTableSizeV2(table_handle=copy)


def seeded_random_ops(x):
    def draw(_):
        seeds = {"seed": 7, "seed2": -3}
        floats = raw.RandomUniform, raw.RandomStandardNormal, raw.TruncatedNormal
        return [
            *(
                op(shape=[7], dtype=dtype, **seeds)
                for op in floats
                for dtype in (x.dtype, "double")
            ),
            raw.RandomUniformInt(shape=[5], minval=-3, maxval=9, **seeds),
            raw.RandomShuffle(value=tf.range(10), **seeds),
        ]

    dtypes = [tf.float32, tf.float64] * 3 + [tf.int32] * 2
    return tf.map_fn(draw, x, fn_output_signature=dtypes, parallel_iterations=1)


def generators(_):
    handle, read = variable(np.int64([-300, 5, -77]))
    source = {"resource": handle, "algorithm": tf.constant(1, tf.int64), "shape": [5]}
    return [
        raw.StatefulUniform(**source),
        raw.StatefulStandardNormalV2(**source),
        raw.StatefulTruncatedNormal(**source),
        raw.StatefulUniformFullInt(**source),
        raw.StatefulUniformInt(minval=np.int64(2), maxval=np.int64(99), **source),
        raw.RngReadAndSkip(resource=handle, alg=1, delta=3),
        read(),
    ]


@pytest.mark.parametrize(
    "program",
    [
        *(lists_are_values, lists_with_gaps, lists_in_pieces, gradient_of_a_loop_with_a_branch),
        *(optionals, tensor_arrays, tensor_array_in_pieces, stacks, variables, integer_variables),
        *(static_tables, mutable_tables, dense_tables, seeded_random_ops, generators),
    ],
)
def test_same_values(program):
    assert_same_values(program)


def assert_same_values(program):
    graph = graph_of(program)
    for ours, theirs in zip(run_here(*graph), run_in_tensorflow(*graph), strict=True):
        if ours.dtype.kind == "f":
            np.testing.assert_allclose(ours, theirs, rtol=1e-5, atol=1e-6, strict=True)
        else:
            np.testing.assert_array_equal(ours, np.array(theirs, ours.dtype), strict=True)


def assert_both_refuse(program, cause):
    graph = graph_of(program)
    with pytest.raises(tf.errors.OpError):
        run_in_tensorflow(*graph)
    with pytest.raises(TranslateError, match=cause):
        run_here(*graph)


def read_twice(x):
    handle, flow = raw.TensorArrayV3(size=1, dtype=tf.float32)
    array = {"handle": handle, "index": 0}
    flow = raw.TensorArrayWriteV3(value=x, flow_in=flow, **array)
    return [raw.TensorArrayReadV3(flow_in=flow, dtype=tf.float32, **array) for _ in range(2)]


def overfull(x):
    handle = raw.EmptyTensorList(element_shape=-1, max_num_elements=0, **FLOAT)
    return stack(raw.TensorListPushBack(input_handle=handle, tensor=x))


REFUSED = {
    "is read twice": read_twice,
    "is full": overfull,
    "shape of the items is unknown": lambda _: stack(reserved(2)),
    "differ": lambda x: stack(
        raw.TensorListSetItem(input_handle=reserved(1, [2]), index=0, item=x)
    ),
    "not in a list": lambda x: stack(
        raw.TensorListSetItem(input_handle=list_of(x), index=4, item=x)
    ),
    "has two values": lambda _: find(static_table(["a", "a"], [1, 2]), "a", 0),
    "not initialized": lambda _: find(
        raw.HashTableV2(key_dtype="int32", value_dtype="int32"), 1, 0
    ),
    "cannot be used as keys": lambda _: find(dense_table(), ["-"], 0.0),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_same_refusals(cause):
    assert_both_refuse(REFUSED[cause], cause)


def table_from_file(path, keys, default, **options):
    def program(_):
        dtypes = {"key_dtype": keys.dtype, "value_dtype": default.dtype}
        table = raw.HashTableV2(**{name: tf.as_dtype(dtype) for name, dtype in dtypes.items()})
        raw.InitializeTableFromTextFileV2(table_handle=table, filename=str(path), **options)
        return find(table, keys, default), raw.ReadFile(filename=str(path))

    return program


def test_tables_from_files(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(b"a,7,0.5\r\nb c, -2,1e3\n,+4,inf")
    words, numbers = np.array([b"a", b"b c", b"", b"a,7,0.5"], object), np.int64([-2, 0, 2, 4, 7])
    none = np.array(b"?", object)
    for keys, default, key_index, value_index, options in [
        (words, np.int64(-1), -2, -1, {"offset": 10}),
        (words, np.float32(-1), 0, 2, {"vocab_size": 2}),
        (numbers, none, -1, -2, {}),
        (numbers, none, 1, 0, {}),
    ]:
        options |= {"key_index": key_index, "value_index": value_index, "delimiter": ","}
        assert_same_values(table_from_file(path, keys, default, **options))
    for cause, options in {
        "has 3 lines, not 4": {"value_index": -1, "vocab_size": 4},
        "line 1 .* no column 3": {"value_index": 3},
        "line 1 .* '0.5' is not a number": {"value_index": 2},
    }.items():
        program = table_from_file(path, words, np.int64(0), key_index=0, delimiter=",", **options)
        assert_both_refuse(program, cause)


def test_other_random_ops_have_the_same_distribution():
    count = 4000

    def program(_):
        seeded, stateless = {"seed": 1, "seed2": 2}, {"shape": [count, 2], "seed": [1, 2]}
        bounds = {"means": [0.0, 5.0], "minvals": [-1.0, 95.0], "maxvals": [3.0, 99.0]}
        by_row = raw.ParameterizedTruncatedNormal(shape=[2, count], stdevs=2.0, **bounds, **seeded)
        logits = [[0.0, 1.0, -np.inf, 2.0], [3.0, 0.0, 0.0, 0.0]]
        return [
            raw.RandomGamma(shape=[count], alpha=[0.3, 9.0], **seeded),
            raw.RandomPoissonV2(shape=[count], rate=[0.5, 40.0], **seeded),
            raw.StatelessRandomGammaV2(alpha=[0.3, 9.0], **stateless),
            raw.StatelessRandomPoisson(lam=[0.5, 40.0], dtype=tf.int32, **stateless),
            raw.StatelessRandomBinomial(counts=[5.0, 90.0], probs=0.3, **stateless),
            raw.StatelessParameterizedTruncatedNormal(stddevs=2.0, **bounds, **stateless),
            tf.transpose(by_row),
            tf.transpose(raw.Multinomial(logits=logits, num_samples=count, **seeded)),
        ]

    graph = graph_of(program)
    for ours, theirs in zip(run_here(*graph), run_in_tensorflow(*graph), strict=True):
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        for level in np.quantile(theirs, [0.1, 0.3, 0.5, 0.7, 0.9], axis=0):
            shares = [(each <= level).mean(axis=0) for each in (ours, theirs)]
            np.testing.assert_allclose(*shares, atol=0.045)
