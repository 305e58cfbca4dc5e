// RUN: tf-opt -split-input-file -p 'tf-rename{inputs=x=image outputs=y=logits}' %s | FileCheck %s
// RUN: not tf-opt -split-input-file -p 'tf-rename{outputs=yy=logits}' %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tf-opt -split-input-file -p 'tf-rename{outputs=y=x}' %s 2>&1 | FileCheck %s --check-prefix=CLASH
// RUN: not tf-opt -split-input-file -p 'tf-rename{inputs="x=a b"}' %s 2>&1 | FileCheck %s --check-prefix=INVALID

// UNKNOWN: error: tf-rename: there is no output 'yy'
// UNKNOWN: hint: did you mean 'y'?
// CLASH: error: tf-rename: 'x:0' and 'y' would both be called 'x'
// INVALID: error: tf-rename: 'x=a b' is not OLD=NEW, with a new name that a node may have

// `x` is `x:0`. The signatures of a MetaGraph and the needs of effects follow the new names.
// CHECK-LABEL: module attributes {tf.signatures = {serve = {inputs = {x = {name = "image:0"}}, outputs = {y = {name = "logits:0"}}}}} {
// CHECK-NEXT:  tf.entry_function = {control_outputs = "", inputs = "image,ok", outputs = "logits,z"}
// CHECK-NEXT:  "tf.Assert"(%arg1, %arg0) {tf.needed_by = ["logits"]}
module attributes {tf.signatures = {serve = {inputs = {x = {name = "x:0"}}, outputs = {y = {name = "y:0"}}}}} {
  func.func @main(%x: tensor<f32>, %ok: tensor<i1>) -> (tensor<f32>, tensor<f32>)
      attributes {tf.entry_function = {control_outputs = "", inputs = "x:0,ok", outputs = "y,z"}} {
    "tf.Assert"(%ok, %x) {tf.needed_by = ["y"]} : (tensor<i1>, tensor<f32>) -> ()
    return %x, %x : tensor<f32>, tensor<f32>
  }
}

// -----

// In a SavedModel the keys of the signatures change.
// CHECK-LABEL: func.func @serve(%arg0: tensor<f32> {tf_saved_model.index_path = ["image"]}) -> (tensor<f32> {tf_saved_model.index_path = ["logits"]})
module attributes {tf_saved_model.semantics} {
  func.func @serve(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    return %x : tensor<f32>
  }
}
