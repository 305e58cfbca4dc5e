// RUN: rm -rf %t && mkdir %t && printf 'red\ngreen\nblue\n' > %t/colours.txt
// RUN: %python %S/Inputs/npz.py %t/feeds.npz "words=array([b'blue', b'grey', b'red'])"
// RUN: cd %t && tf-translate -run %s -inputs feeds.npz | FileCheck %s
// CHECK: ids: int64[3] = [2, -1, 0]

func.func @main(%words: tensor<?x!tf_type.string>) -> tensor<?xi64> attributes {tf.entry_function = {inputs = "words", outputs = "ids"}} {
  %file = "tf.Const"() <{value = dense<"colours.txt"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %absent = "tf.Const"() <{value = dense<-1> : tensor<i64>}> : () -> tensor<i64>
  %table = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64, shared_name = "colours"}> : () -> tensor<!tf_type.resource>
  "tf.InitializeTableFromTextFileV2"(%table, %file) <{key_index = -2 : i64, value_index = -1 : i64}> : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  %0 = "tf.LookupTableFindV2"(%table, %words, %absent) : (tensor<!tf_type.resource>, tensor<?x!tf_type.string>, tensor<i64>) -> tensor<?xi64> loc("ids")
  return %0 : tensor<?xi64>
}
