"""Whatever graph imports, however odd, the text of its IR opens again and prints the same."""

import random
import warnings
from pathlib import Path

import pytest
from random_graphs import BYTES, FLOATS, NAMES, random_graph

from tf_translate.dialect import (
    PrintOptions,
    TranslateError,
    module_text,
    parse_module,
    verify_module,
)
from tf_translate.translate import ImportOptions, import_graph, protos
from tf_translate.translate.reading import read_model, read_source

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "examples/conditional.pbtxt", *sorted(ROOT.glob("tests/lit/import/*.pbtxt"))]
WORDS = [
    "",
    "T",
    "N",
    "device",
    "value",
    "f",
    "is_stateless",
    "shape_invariant",
    "sym_name",
    "num_outs",
]
OPS = ["Yield", "IfRegion", "Enter", "Exit", "Merge", "LoopCond", "Mul", "Cumsum", "Const", "If"]
PRESETS = [
    (ImportOptions(), PrintOptions()),
    (ImportOptions(infer_shapes=False), PrintOptions(locations="inline", legacy_syntax=True)),
    (ImportOptions(lossless=False, infer_shapes=False), PrintOptions(locations="aliases")),
]


@pytest.fixture(scope="module")
def graphs():
    return [read_model(read_source(path)).graph_def for path in FILES]


def messages_in(root):
    found = [root]
    for message in found:
        for _, value in message.ListFields():
            items = [value[key] for key in sorted(value)] if hasattr(value, "keys") else value
            items = items if hasattr(items, "extend") else [items]
            found += [item for item in items if hasattr(item, "ListFields")]
    return found


def odd_value(rng, old):
    if isinstance(old, bool):
        return not old
    if isinstance(old, int):
        return rng.choice([0, 1, 2, 3, 7, 9, 10, 20, 101, -1, -2, 2**31 - 1, -(2**63), 2**63 - 1])
    if isinstance(old, str):
        return rng.choice([*NAMES, *WORDS, *OPS, f"^{old}", f"{old}:1"])
    return rng.choice(BYTES if isinstance(old, bytes) else FLOATS)


def mutate(rng, graph):
    """Change, rename, repeat or remove one field, anywhere in the graph."""
    message = rng.choice([each for each in messages_in(graph) if each.ListFields()])
    field, value = rng.choice(message.ListFields())
    if hasattr(value, "keys"):
        key = rng.choice(sorted(value))
        if hasattr(value[key], "CopyFrom") and isinstance(key, str):
            value[rng.choice(WORDS + NAMES)].MergeFromString(value[key].SerializeToString())
        if rng.random() < 0.5:
            del value[key]
    elif hasattr(value, "extend"):
        index = rng.randrange(len(value))
        if rng.random() < 0.5:
            value.append(value[index])
        elif hasattr(value[index], "ListFields"):
            del value[index]
        else:
            value[index] = odd_value(rng, value[index])
    elif hasattr(value, "ListFields"):
        value.Clear()
    else:
        setattr(message, field.name, odd_value(rng, value))


def mutated_graph(graphs, seed):
    rng = random.Random(seed)
    original = rng.choice(graphs) if seed % 4 else random_graph(seed)
    graph = type(original).FromString(original.SerializeToString())
    for _ in range(rng.randint(1, 2)):
        try:
            mutate(rng, graph)
        except (ValueError, IndexError):  # The value does not fit the field, or none is left.
            continue
    return graph


def imports_and_reopens(graph, import_options, print_options):
    try:
        with warnings.catch_warnings(action="ignore"):
            module = import_graph(graph, import_options)
    except TranslateError:
        return False
    text = module_text(module, print_options)
    parsed = parse_module(text)
    verify_module(parsed, strict=False)
    assert module_text(parsed, print_options) == text
    return True


@pytest.mark.parametrize("preset", range(len(PRESETS)))
def test_mutated_graphs(graphs, preset):
    seeds = range(preset * 1000, preset * 1000 + 150)
    assert sum(imports_and_reopens(mutated_graph(graphs, s), *PRESETS[preset]) for s in seeds) > 30


def test_a_full_type_as_deep_as_a_proto_can_be():
    graph = protos.GraphDef()
    full_type = graph.node.add(name="a", op="NoOp").experimental_type
    for _ in range(98):
        full_type = full_type.args.add(type_id="TFT_PRODUCT")
    assert imports_and_reopens(graph, *PRESETS[0])
