from tf_translate.translate import onnx_node, onnx_rule


@onnx_rule("Sin")
def sin(x):
    return onnx_node("Cos", x)
