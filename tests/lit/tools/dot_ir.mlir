// RUN: tf-translate -graphdef-to-dot %s | FileCheck %s
// RUN: tf-translate -graphdef-to-dot %s -dot-function=scale -dot-fold-weights | FileCheck %s --check-prefix=ONE

// CHECK: subgraph "cluster_@scale"
// CHECK: "k@scale" [{{.*}}k = {{\[\[}}1, 2], [3, 4]]
// CHECK-DAG: "next" -> "merge" [label=< i32[2,2]>, penwidth=2, constraint=false
// CHECK-DAG: "step" -> "next" [label=< i32[2,2]>]
// CHECK-DAG: "step" -> "input_0@scale" [label=< f>, style=dotted{{.*}}lhead="cluster_@scale"
// CHECK-DAG: "exit" -> "output_0"
// CHECK-DAG: "step" -> "control_outputs" [style=dashed
// CHECK-DAG: "k@scale" -> "Mul@scale"

// ONE-NOT: Merge
// ONE: "Mul@scale" [{{.*}}k: {{\[\[}}1, 2], [3, 4]]
func.func @main(%x: tensor<2x2xi32>, %go: tensor<i1>) -> tensor<2x2xi32> {
  %0 = tf_executor.graph {
    %next:3 = tf_executor.NextIteration.Source : tensor<2x2xi32> loc("next")
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<2x2xi32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<2x2xi32> loc("merge")
    %switch:3 = tf_executor.Switch %merge#0, %go : tensor<2x2xi32>
    %step:2 = tf_executor.island wraps "tf.LegacyCall"(%switch#1) {f = @scale} : (tensor<2x2xi32>) -> tensor<2x2xi32> loc("step")
    tf_executor.NextIteration.Sink [%next#1] %step#0 : tensor<2x2xi32>
    %exit:2 = tf_executor.Exit %switch#0 : tensor<2x2xi32> loc("exit")
    tf_executor.fetch %exit#0, %step#1 : tensor<2x2xi32>, !tf_executor.control
  }
  return %0 : tensor<2x2xi32>
}

func.func private @scale(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %k = "tf.Const"() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32> loc("k")
  %0 = "tf.Mul"(%a, %k) : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
