// RUN: tf-opt -p tf-executor-break-up-islands %s | FileCheck %s

// Reads run side by side between two writes, and a pure op waits for nothing. The result waits for all.
// CHECK-LABEL: func.func @plain
// CHECK: %[[SET:.*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: %{{.*}}, %[[A:.*]] = tf_executor.island(%[[SET]]) wraps "tf.ReadVariableOp"
// CHECK-NEXT: %{{.*}}, %[[B:.*]] = tf_executor.island(%[[SET]]) wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[SUM:.*]], %{{.*}} = tf_executor.island wraps "tf.AddV2"
// CHECK-NEXT: %[[LAST:.*]] = tf_executor.island(%[[A]], %[[B]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[RESULT:.*]], %{{.*}} = tf_executor.island(%[[LAST]]) wraps "tf.Identity"(%[[SUM]])
// CHECK-NEXT: tf_executor.fetch %[[RESULT]], %[[LAST]]
func.func @plain(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %b = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %sum = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return %sum : tensor<f32>
}

// The constant is dead with its island, and what uses it comes after the island's write.
// CHECK-LABEL: func.func @in_branch
// CHECK: %{{.*}}, %[[LIVE:.*]] = tf_executor.island wraps "tf.Identity"(%trueOutput)
// CHECK-NEXT: %[[SET:.*]] = tf_executor.island(%[[LIVE]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[ONE:.*]], %{{.*}} = tf_executor.island(%[[LIVE]]) wraps "tf.Const"
// CHECK-NEXT: %[[K:.*]], %{{.*}} = tf_executor.island(%[[SET]]) wraps "tf.Identity"(%[[ONE]])
// CHECK-NEXT: tf_executor.Merge %{{.*}}, %[[K]] :
func.func @in_branch(%v: tensor<!tf_type.resource>, %x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    %f, %t, %c = tf_executor.Switch %x, %p : tensor<f32>
    %k, %k_c = tf_executor.island {
      "tf.AssignVariableOp"(%v, %t) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
      %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
      tf_executor.yield %one : tensor<f32>
    }
    %m:3 = tf_executor.Merge %f, %k : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @empty_island
// CHECK: %[[SET:.*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[X:.*]], %{{.*}} = tf_executor.island(%[[SET]]) wraps "tf.Identity"(%arg1)
// CHECK-NEXT: tf_executor.fetch %[[X]]
func.func @empty_island(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %set = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %y, %c = tf_executor.island(%set) {
      tf_executor.yield %x : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %r : tensor<f32>
}

// An Identity of a ref shares the variable's memory, so its user must be done before the Assign.
// CHECK-LABEL: func.func @view_of_ref
// CHECK: %{{.*}}, %[[SIN:.*]] = tf_executor.island wraps "tf.Sin"
// CHECK-NEXT: tf_executor.island(%{{.*}}, %[[SIN]]) wraps "tf.Assign"
func.func @view_of_ref(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %read = "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %y = "tf.Sin"(%read) : (tensor<f32>) -> tensor<f32>
  %set = "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return %y : tensor<f32>
}

// CHECK: func.func private @declared(tensor<f32>){{$}}
func.func private @declared(tensor<f32>)
