// RUN: rm -f %t.mlir
// RUN: not tf-translate -to-stablehlo %s -o %t.mlir 2>&1 | FileCheck %s
// RUN: not test -e %t.mlir

// CHECK:     error: 3 ops cannot be lowered to StableHLO
// CHECK-DAG:   1 x Where, such as node 'where': the shape of its result depends on the data
// CHECK-DAG:   1 x Tile, such as node 'tile': the shape of its result depends on the data
// CHECK-DAG:   1 x Acme, such as node 'custom': it has no rule

// A rule of the user's own takes an op off the list.
// RUN: not tf-translate -to-stablehlo %s --load %S/Inputs/acme.py 2>&1 | FileCheck %s --check-prefix=LOADED
// LOADED: error: 2 ops cannot be lowered to StableHLO

func.func @main(%x: tensor<3xf32>, %n: tensor<1xi32>) -> (tensor<?x1xi64>, tensor<?xf32>, tensor<3xf32>) {
  %0 = "tf.Where"(%x) : (tensor<3xf32>) -> tensor<?x1xi64> loc("where")
  %1 = "tf.Tile"(%x, %n) : (tensor<3xf32>, tensor<1xi32>) -> tensor<?xf32> loc("tile")
  %2 = "tf.Acme"(%x) {gain = 2.0 : f32} : (tensor<3xf32>) -> tensor<3xf32> loc("custom")
  return %0, %1, %2 : tensor<?x1xi64>, tensor<?xf32>, tensor<3xf32>
}
