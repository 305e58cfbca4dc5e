// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// The initializer runs during the conversion. A missing key gets the position -1, of the default.
// CHECK:      opset_import: ["" : 18, "ai.onnx.ml" : 3]
// CHECK:      main (string[words_0] words) => (int64[?] ids)
// CHECK-NEXT: {7,9,-5}
// CHECK:      = ai.onnx.ml.LabelEncoder <keys_strings: strings = ["the", "cat"], values_int64s: ints = [0, 1]> (words)
// CHECK-NEXT: ids = Gather (
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@fill]}> : () -> ()
  func.func @fill() attributes {tf_saved_model.exported_names = ["fill"]} {
    %table = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64, shared_name = "vocabulary"}> : () -> tensor<!tf_type.resource>
    %keys = "tf.Const"() <{value = dense<["the", "cat"]> : tensor<2x!tf_type.string>}> : () -> tensor<2x!tf_type.string>
    %values = "tf.Const"() <{value = dense<[7, 9]> : tensor<2xi64>}> : () -> tensor<2xi64>
    "tf.LookupTableImportV2"(%table, %keys, %values) : (tensor<!tf_type.resource>, tensor<2x!tf_type.string>, tensor<2xi64>) -> ()
    return
  }
  func.func @serve(%words: tensor<?x!tf_type.string> {tf_saved_model.index_path = ["words"]})
      -> (tensor<?xi64> {tf_saved_model.index_path = ["ids"]})
      attributes {tf_saved_model.exported_names = ["serving_default"]} {
    %table = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64, shared_name = "vocabulary"}> : () -> tensor<!tf_type.resource>
    %default = "tf.Const"() <{value = dense<-5> : tensor<i64>}> : () -> tensor<i64>
    %0 = "tf.LookupTableFindV2"(%table, %words, %default) : (tensor<!tf_type.resource>, tensor<?x!tf_type.string>, tensor<i64>) -> tensor<?xi64>
    return %0 : tensor<?xi64>
  }
}
