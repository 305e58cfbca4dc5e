"""The ops that the lowering makes, with the constraints of the StableHLO specification."""

from xdsl.ir import Dialect

from tf_translate.dialect.stablehlo.attributes import ATTRIBUTES
from tf_translate.dialect.stablehlo.op_table import OP_CLASSES, ops_of_dialect
from tf_translate.dialect.stablehlo.ops import elementwise, movement, products, regions

__all__ = ["CHLO", "OP_CLASSES", "STABLEHLO", "elementwise", "movement", "products", "regions"]

STABLEHLO = Dialect("stablehlo", ops_of_dialect("stablehlo"), ATTRIBUTES)
CHLO = Dialect("chlo", ops_of_dialect("chlo"), [])
