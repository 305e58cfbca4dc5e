from tf_translate.dialect import stablehlo_op, stablehlo_rule


@stablehlo_rule("Acme")
def acme(x, *, gain):
    return stablehlo_op("tanh", x) * gain
