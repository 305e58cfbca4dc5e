// RUN: tf-translate -to-graphdef %s -tf-export-full-constants | %python %S/Inputs/nodes.py value | FileCheck %s
// RUN: tf-translate -to-graphdef %s | %python %S/Inputs/nodes.py value | FileCheck %s --check-prefix=SHORT

func.func @main() {
  // CHECK: ones = {{.*}} dim { size: 2 } } tensor_content: "\001\000\001\000" }>;
  // SHORT: ones = {{.*}} dim { size: 2 } } int_val: 1 }>;
  %0 = "tf.Const"() {value = dense<1> : tensor<2xi16>} : () -> tensor<2xi16> loc("ones")
  // CHECK: words = {{.*}} dim { size: 2 } } string_val: "a" string_val: "a" }>;
  // SHORT: words = {{.*}} dim { size: 2 } } string_val: "a" }>;
  %1 = "tf.Const"() {value = dense<"a"> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string> loc("words")
  // One element is whole already, and readers look for an axis in this field.
  // CHECK: axis = {{.*}} tensor_shape { } int_val: 3 }>;
  %2 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32> loc("axis")
  return
}
