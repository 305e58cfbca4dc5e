// RUN: tf-reduce %s -test 'grep -q tf.Cos {} && grep -q tf.While {}' -o %t.mlir 2> %t.log
// RUN: cat %t.log %t.mlir | FileCheck %s
// CHECK:       test 1: the input shows the problem: 10 ops
// CHECK:       done after {{[0-9]+}} tests: 3 ops
// CHECK-LABEL: func.func @main(
// CHECK-NEXT:    "tf.While"(%arg0) {{.*}} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return{{$}}
// CHECK-LABEL: func.func private @cond(
// CHECK-NEXT:    "tf.Placeholder"() : () -> tensor<i1>
// CHECK-LABEL: func.func private @body(
// CHECK-NEXT:    %[[COS:.*]] = "tf.Cos"(%arg0)
// CHECK-NEXT:    return %[[COS]]

// The test gets a graph if the output is one. Without {} the file comes last.
// RUN: tf-reduce %examples/conditional.pbtxt -tf-output-arrays=y -test 'grep -q "op: .Neg"' -o %t.pbtxt
// RUN: grep op: %t.pbtxt | FileCheck %s --check-prefix=GRAPH
// GRAPH:      Placeholder
// GRAPH-NEXT: Neg
// GRAPH-NOT:  op:

// RUN: not tf-reduce %s -test 'echo no luck; false' 2>&1 | FileCheck %s --check-prefix=NEVER
// NEVER:      error: the test fails with status 1 on the whole input
// NEVER-NEXT: no luck

// RUN: tf-reduce %s -test true 2>&1 | FileCheck %s --check-prefix=ALWAYS
// ALWAYS: warning: the test succeeds even on an empty module

// RUN: not tf-reduce %t.mlir -test true -o %t.mlir 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: error: -o would replace the input

func.func @main(%n: tensor<i32>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %1:2 = "tf.While"(%n, %0) <{body = @body, cond = @cond, is_stateless = true}> : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  %2 = "tf.Exp"(%1#1) : (tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

func.func private @cond(%n: tensor<i32>, %x: tensor<f32>) -> tensor<i1> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Greater"(%n, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}

func.func private @body(%n: tensor<i32>, %x: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Sub"(%n, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Tan"(%x) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.Cos"(%1) : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Abs"(%2) : (tensor<f32>) -> tensor<f32>
  return %0, %3 : tensor<i32>, tensor<f32>
}
