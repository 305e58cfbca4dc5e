// RUN: tf-opt %s --load %S/Inputs/patterns.py -p simplify | FileCheck %s
// RUN: tf-opt %s --load %S/Inputs/patterns.py -p stock | FileCheck %s --check-prefix=STOCK
// RUN: not tf-opt %s --load %S/Inputs/patterns.py -p fail 2>&1 | FileCheck %s --check-prefix=FAIL

// FAIL:      error: the pass 'fail' failed: ValueError: tf.LogicalNot: input 'x' is float32, but it must be bool
// FAIL:      rewriter.replace(op, ops.logical_not(op.x))
// FAIL-NEXT: while matching node 'a' (Neg)

// A match reaches across islands, and each new op gets an island and the device.
// CHECK-LABEL: func.func @main
// CHECK-SAME:    -> tensor<2xf32>
// CHECK-NEXT:    tf_executor.graph
// CHECK-NEXT:      wraps "tf.Exp"(%arg0) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      wraps "tf.Const"
// CHECK-NEXT:      wraps "tf.AddV2"
// CHECK-NEXT:      wraps "tf.Log"{{.*}} -> tensor<2xf32> loc("soft")
// CHECK-NEXT:      tf_executor.fetch

// xDSL's own walker leaves the new ops in the island, whose type and name follow.
// STOCK-LABEL: func.func @main
// STOCK-SAME:    -> tensor<2xf32>
// STOCK:         tf_executor.island {
// STOCK-NEXT:      "tf.Exp"
// STOCK:           "tf.Log"{{.*}} -> tensor<2xf32> loc("soft")
func.func @main(%x: tensor<2xf32>) -> tensor<*xf32> {
  %r = tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("a")
    %b:2 = tf_executor.island wraps "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32> loc("b")
    %c:2 = tf_executor.island wraps "tf.Softplus"(%b) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<*xf32> loc("soft")
    tf_executor.fetch %c : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// A fetched op keeps its name, and the control edge of an op that is skipped stays.
// CHECK-LABEL: func.func @outputs_and_controls
// CHECK-NEXT:    tf_executor.graph
// CHECK-NEXT:      wraps "tf.Identity"(%arg0) {{.*}} loc("output")
// CHECK-NEXT:      [[FIRST:%.*]] = tf_executor.island wraps "tf.NoOp"
// CHECK-NEXT:      island([[FIRST]]) wraps "tf.Identity"(%arg0) {{.*}} loc("after")
// CHECK-NEXT:      tf_executor.fetch
func.func @outputs_and_controls(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "output"}} {
  %r = tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("inner")
    %b:2 = tf_executor.island wraps "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32> loc("output")
    %first = tf_executor.island wraps "tf.NoOp"() : () -> () loc("first")
    %c:2 = tf_executor.island(%first) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("waits")
    %d:2 = tf_executor.island wraps "tf.Neg"(%c) : (tensor<f32>) -> tensor<f32> loc("after")
    tf_executor.fetch %b : tensor<f32>
  }
  return %r : tensor<f32>
}

// Behind a Switch the new constant waits for the branch.
// CHECK-LABEL: func.func @branch
// CHECK:         tf_executor.Switch
// CHECK-NEXT:    %{{.*}}, [[PIVOT:%.*]] = tf_executor.island wraps "tf.Identity"(%trueOutput) {{.*}} loc("switch/pivot")
// CHECK-NEXT:    tf_executor.island wraps "tf.Exp"(%trueOutput)
// CHECK-NEXT:    tf_executor.island([[PIVOT]]) wraps "tf.Const"
// CHECK-NEXT:    tf_executor.island wraps "tf.AddV2"
// CHECK-NEXT:    tf_executor.island wraps "tf.Log"{{.*}} loc("soft")
func.func @branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %a:2 = tf_executor.island wraps "tf.Softplus"(%s#1) : (tensor<f32>) -> tensor<f32> loc("soft")
    %m:3 = tf_executor.Merge %s#0, %a : tensor<f32> loc("merge")
    tf_executor.fetch %m : tensor<f32>
  }
  return %r : tensor<f32>
}

// func.call needs exact types, so a called function keeps its signature.
// CHECK-LABEL: func.func private @called(%arg0: tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:    "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:    return
func.func private @called(%x: tensor<2xf32>) -> tensor<*xf32> {
  %a = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %b = "tf.Neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}

func.func @caller(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = call @called(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
