// RUN: tf-opt -split-input-file -p tf-standard-pipeline %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=SAYS --input-file=%t

// The shape settles the predicate, which leaves a call of one branch, which is inlined.
// CHECK-LABEL: func.func @settled(%arg0: tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: %[[Y:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: return %[[Y]]
// CHECK-NOT: func.func private
func.func @settled(%x: tensor<2xf32>) -> tensor<*xf32> {
  %r = tf_executor.graph {
    %n, %n_c = tf_executor.island wraps "tf.Size"(%x) : (tensor<2xf32>) -> tensor<*xi32>
    %p, %p_c = tf_executor.island wraps "tf.Equal"(%n, %n) : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi1>
    %f, %t, %c = tf_executor.Switch %x, %p : (tensor<2xf32>, tensor<*xi1>) -> (tensor<*xf32>, tensor<*xf32>, !tf_executor.control)
    %y, %y_c = tf_executor.island wraps "tf.PartitionedCall"(%t) {f = @negate} : (tensor<*xf32>) -> tensor<*xf32>
    %m:3 = tf_executor.Merge %f, %y : tensor<*xf32>
    tf_executor.fetch %m#0 : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}
func.func private @negate(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = "tf.Neg"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// SAYS: warning: no outputs were declared, so these were chosen: outputs: u, u:1; inputs: x; left out: v/Assign, init{{$}}
// CHECK-LABEL: func.func @main(%arg0: tensor<3xf32> {tf.device = "/CPU:0"}) -> (tensor<?xf32>, tensor<3xi32>)
// CHECK-SAME: {control_outputs = "", inputs = "x", outputs = "u,u:1"}
// CHECK-NEXT: "tf.Unique"(%arg0)
// CHECK-NEXT: return
func.func @main() {
  tf_executor.graph {
    %x, %x_c = tf_executor.island wraps "tf.Placeholder"() {device = "/CPU:0", shape = #tf_type.shape<3>} : () -> tensor<3xf32> loc("x")
    %u:2, %u_c = tf_executor.island wraps "tf.Unique"(%x) : (tensor<3xf32>) -> (tensor<?xf32>, tensor<3xi32>) loc("u")
    %v, %v_c = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<3>} : () -> tensor<3x!tf_type.f32ref> loc("v")
    %set, %set_c = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<3x!tf_type.f32ref>, tensor<3xf32>) -> tensor<3x!tf_type.f32ref> loc("v/Assign")
    %init = tf_executor.island wraps "tf.NoOp"() : () -> () loc("init")
    %p, %p_c = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<i1> loc("p")
    %f, %t, %c = tf_executor.Switch %p, %p : tensor<i1>
    %pivot, %pivot_c = tf_executor.island wraps "tf.Identity"(%t) : (tensor<i1>) -> tensor<i1> loc("pivot")
    tf_executor.fetch
  }
  return
}

// -----

// A graph that only has effects keeps them.
// SAYS: were chosen: targets: print; inputs: text{{$}}
// CHECK-LABEL: func.func @main(%arg0: tensor<!tf_type.string>)
// CHECK-NEXT: "tf.PrintV2"(%arg0)
func.func @main() {
  tf_executor.graph {
    %x, %x_c = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.string> loc("text")
    %print = tf_executor.island wraps "tf.PrintV2"(%x) : (tensor<!tf_type.string>) -> () loc("print")
    tf_executor.fetch
  }
  return
}

// -----

// SAYS: were chosen: outputs: output{{$}}
// CHECK-LABEL: func.func @main() -> tensor<i32>
// CHECK-NEXT: dense<-4>
func.func @main() {
  %k = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %n = "tf.Neg"(%k) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

// Shapes that conflict in one branch matter only if it is taken.
// SAYS: warning: node 'product' (Mul) in function 'if_then': shapes [3] and [2] do not broadcast
// CHECK-LABEL: func.func @conflict_in_branch
// CHECK: func.func private @if_then(%arg0: tensor<*xf32>, %arg1: tensor<2xf32>)
// CHECK: "tf.Mul"(%arg0, %arg1) : (tensor<*xf32>, tensor<2xf32>)
func.func @conflict_in_branch(%x: tensor<3xf32>, %p: tensor<i1>) -> tensor<*xf32> {
  %r = tf_executor.graph {
    %f, %t, %c = tf_executor.Switch %x, %p : (tensor<3xf32>, tensor<i1>) -> (tensor<3xf32>, tensor<*xf32>, !tf_executor.control)
    %k, %k_c = tf_executor.island wraps "tf.Const"() {value = dense<[2.0, 3.0]> : tensor<2xf32>} : () -> tensor<2xf32>
    %y, %y_c = tf_executor.island wraps "tf.Mul"(%t, %k) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("product")
    %m:3 = tf_executor.Merge %f, %y : (tensor<3xf32>, tensor<*xf32>) -> (tensor<*xf32>, tensor<i32>, !tf_executor.control)
    tf_executor.fetch %m#0 : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}
