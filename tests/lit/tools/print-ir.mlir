// DEFINE: %{opt} = tf-opt %s --load %S/Inputs/user_passes.py -o %t
// DEFINE: %{check} = FileCheck %s --check-prefix

// A pass is named as in a pipeline, and may be a step of another.
// RUN: %{opt} -p cse,twice,dce -print-ir-before=cse -mlir-print-ir-after=stamp,tf-inline 2>&1 \
// RUN:   | grep -e Dump -e module -e warning | %{check}=NAMED
// NAMED:      IR Dump Before tf-cse
// NAMED-NEXT: module {
// NAMED-NEXT: IR Dump After stamp
// NAMED-NEXT: stamps = "a;"
// NAMED-NEXT: IR Dump After stamp
// NAMED-NEXT: stamps = "a;b;"
// NAMED-NEXT: warning: the pass 'tf-inline' did not run

// RUN: %{opt} -p cse,dce,dce -print-ir-before-all -print-ir-after-change 2>&1 | grep Dump | %{check}=CHANGE
// CHANGE:      Before tf-cse
// CHANGE-NEXT: Before tf-dce
// CHANGE-NEXT: After tf-dce
// CHANGE-NEXT: Before tf-dce
// CHANGE-NOT:  Dump

// RUN: not %{opt} -p stamp,spoil -print-ir-after-failure 2>&1 | %{check}=FAILURE
// FAILURE-NOT:  After stamp
// FAILURE:      IR Dump After spoil Failed
// FAILURE:      "tf.Neg"() : () -> tensor<f32> loc("minus")
// FAILURE:      error: node 'minus'

// RUN: not %{opt} -print-ir-after=tf-csee 2>&1 | %{check}=TYPO
// TYPO: error: there is no pass 'tf-csee'; did you mean 'tf-cse'

// The passes that a mode runs by itself are watched too, and LLVM's spelling does.
// RUN: tf-translate -freeze %examples/saved_model -print-after-all -o %t.pb 2>&1 | %{check}=FREEZE
// FREEZE: IR Dump After tf-shape-inference

func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("minus")
  %unused = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
