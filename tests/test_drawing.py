"""How large graphs are reduced. The lit tests cover what each mark looks like."""

from tf_translate.translate import protos
from tf_translate.translate.drawing import DrawOptions, draw
from tf_translate.translate.importer.files import import_graph

FLOAT = {"type": 1}


def node(name, op, *inputs, **attrs):
    values = {key: protos.AttrValue(**value) for key, value in attrs.items()}
    return {"name": name, "op": op, "input": inputs, "attr": values}


def drawn(nodes, library=None, **options):
    graph = protos.GraphDef(node=[node("x", "Placeholder", dtype=FLOAT), *nodes], library=library)
    return draw(import_graph(graph), DrawOptions(**options))


def layers(count):
    """A chain of scopes, each with a weight, and an optimizer that waits for them all."""
    last = "x"
    for index in range(count):
        layer = f"layer{index}"
        yield node(f"{layer}/w", "Const", dtype=FLOAT, value={"tensor": {"dtype": 1}})
        yield node(f"{layer}/mul", "Mul", last, f"{layer}/w")
        yield node(last := f"{layer}/act", "Tanh", f"{layer}/mul")
    yield node("train", "NoOp", *(f"^layer{index}/act" for index in range(count)))


def test_a_small_graph_is_drawn_whole():
    dot, notes = drawn(layers(19))
    assert (notes, dot.count("style=dashed"), dot.count(" -> ")) == ([], 19, 76)


def test_a_large_graph_is_reduced_and_says_how():
    dot, notes = drawn(layers(120))
    assert notes == [
        "weights and their reads folded into consumers (-dot-fold-weights): 120",
        "scopes collapsed at depth 1 (-dot-depth): 120",
        "busy nodes whose edges are written as text: 1",
        "straight runs drawn as lists: 10",
        "this graph is large; -dot-full draws all of it",
    ]
    assert all(note in dot for note in notes)
    assert all(f" layer{index}<" in dot for index in range(120))
    assert (dot.count(" -> "), dot.count("control to train")) == (10, 10)


def test_full_reduces_nothing():
    dot, notes = drawn(layers(120), full=True)
    assert (notes, dot.count("style=dashed"), dot.count(" -> ")) == ([], 120, 480)


def test_the_focus_survives_every_reduction():
    dot, _ = drawn(layers(200), around="layer150/w", radius=1000)
    assert '"layer150/w" [' in dot
    assert '"layer151/w" [' not in dot


def test_lookalikes_are_drawn_once():
    dot, _ = drawn(node(f"n{index}", "Relu", "x") for index in range(200))
    assert dot.count("<b>Relu</b>") == 1
    assert "and 199 more like it" in dot


def test_a_graph_that_nothing_reduces_is_cut_off():
    names = ["x", "x", *(f"n{index}" for index in range(599))]
    dot, notes = drawn(
        node(c, "Sub", a, b) for a, b, c in zip(names, names[1:], names[2:], strict=False)
    )
    assert dot.count("fillcolor") == 400
    assert "boxes left out (-dot-around): 200" in notes


def test_unused_functions_are_left_out_of_a_large_graph():
    library = {
        "function": [
            {"signature": {"name": f"f{index}"}, "node_def": [node("n", "NoOp")]}
            for index in range(200)
        ]
    }
    dot, notes = drawn([node("call", "f7")], library)
    assert dot.count("subgraph") == dot.count("<b>@f7</b>") == 1
    assert "functions left out (-dot-function): 199" in notes


def test_many_parallel_edges_are_one_arrow():
    dot, _ = drawn([node("sum", "AddN", *["x"] * 1000)])
    assert (dot.count(" -> "), dot.count("1000 edges")) == (1, 1)
