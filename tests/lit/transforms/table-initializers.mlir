// RUN: tf-opt -split-input-file -p tf-standard-pipeline %s 2>%t | FileCheck %s --match-full-lines

// The node that fills a table stays as a target of its own, and comes first.
// CHECK-LABEL: func.func @main(%arg0: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "init_all_tables", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.HashTableV2"() <{key_dtype = i64, shared_name = "words", value_dtype = i64}> : () -> tensor<!tf_type.resource<tensor<i64>, tensor<i64>>> loc("table")
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64> loc("keys")
// CHECK-NEXT:    "tf.LookupTableImportV2"(%0, %cst, %cst) {tf.needed_by = ["init_all_tables"]} : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<1xi64>) -> () loc("fill")
// CHECK-NEXT:    "tf.NoOp"() : () -> () loc("init_all_tables")
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64> loc("missing")
// CHECK-NEXT:    %1 = "tf.LookupTableFindV2"(%0, %arg0, %cst_0) {tf.needed_by = ["y"]} : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
// CHECK-NEXT:    return %1 : tensor<1xi64>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %table, %table_done = tf_executor.island wraps "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource> loc("table")
    %keys, %keys_done = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64> loc("keys")
    %missing, %missing_done = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i64>} : () -> tensor<i64> loc("missing")
    %y, %y_done = tf_executor.island wraps "tf.LookupTableFindV2"(%table, %x, %missing) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
    %fill_done = tf_executor.island wraps "tf.LookupTableImportV2"(%table, %keys, %keys) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<1xi64>) -> () loc("fill")
    %init_all_tables_done = tf_executor.island(%fill_done) wraps "tf.NoOp"() : () -> () loc("init_all_tables")
    tf_executor.fetch %y : tensor<1xi64>
  }
  return %result : tensor<1xi64>
}

// -----

// So it does where the outputs are guessed.
// CHECK-LABEL: func.func @main(%arg0: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "fill", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.HashTableV2"() <{key_dtype = i64, shared_name = "words", value_dtype = i64}> : () -> tensor<!tf_type.resource<tensor<i64>, tensor<i64>>> loc("table")
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64> loc("keys")
// CHECK-NEXT:    "tf.InitializeTableV2"(%0, %cst, %cst) {tf.needed_by = ["fill"]} : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<1xi64>) -> () loc("fill")
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64> loc("missing")
// CHECK-NEXT:    %1 = "tf.LookupTableFindV2"(%0, %arg0, %cst_0) {tf.needed_by = ["y"]} : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
// CHECK-NEXT:    return %1 : tensor<1xi64>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<1>} : () -> tensor<1xi64> loc("x")
    %table, %table_done = tf_executor.island wraps "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource> loc("table")
    %keys, %keys_done = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64> loc("keys")
    %missing, %missing_done = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i64>} : () -> tensor<i64> loc("missing")
    %y, %y_done = tf_executor.island wraps "tf.LookupTableFindV2"(%table, %x, %missing) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
    %fill_done = tf_executor.island wraps "tf.InitializeTableV2"(%table, %keys, %keys) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<1xi64>) -> () loc("fill")
    tf_executor.fetch
  }
  return
}

// -----

// It may be a call, and reach the table by its shared name.
// CHECK-LABEL: func.func @main(%arg0: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "init", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.HashTableV2"() <{key_dtype = i64, shared_name = "words", value_dtype = i64}> : () -> tensor<!tf_type.resource<tensor<i64>, tensor<i64>>> loc("init/table")
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64> loc("init/keys")
// CHECK-NEXT:    "tf.LookupTableImportV2"(%0, %cst, %cst) {tf.needed_by = ["init"]} : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<1xi64>) -> () loc("init/fill")
// CHECK-NEXT:    %1 = "tf.HashTableV2"() <{key_dtype = i64, shared_name = "words", value_dtype = i64}> : () -> tensor<!tf_type.resource<tensor<i64>, tensor<i64>>> loc("table")
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64> loc("missing")
// CHECK-NEXT:    %2 = "tf.LookupTableFindV2"(%1, %arg0, %cst_0) {tf.needed_by = ["y"]} : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
// CHECK-NEXT:    return %2 : tensor<1xi64>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %table, %table_done = tf_executor.island wraps "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource> loc("table")
    %keys, %keys_done = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64> loc("keys")
    %missing, %missing_done = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i64>} : () -> tensor<i64> loc("missing")
    %y, %y_done = tf_executor.island wraps "tf.LookupTableFindV2"(%table, %x, %missing) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
    %init_done = tf_executor.island wraps "tf.StatefulPartitionedCall"() {f = @fill} : () -> () loc("init")
    tf_executor.fetch %y : tensor<1xi64>
  }
  return %result : tensor<1xi64>
}
func.func private @fill() {
  %table = "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource> loc("table")
  %keys = "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64> loc("keys")
  "tf.LookupTableImportV2"(%table, %keys, %keys) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<1xi64>) -> () loc("fill")
  return
}

// -----

// A table that no output uses need not be filled.
// CHECK-LABEL: func.func @main(%arg0: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<1xi64>) -> tensor<1xi64> loc("y")
// CHECK-NEXT:    return %0 : tensor<1xi64>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %table, %table_done = tf_executor.island wraps "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource> loc("table")
    %keys, %keys_done = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64> loc("keys")
    %fill_done = tf_executor.island wraps "tf.LookupTableImportV2"(%table, %keys, %keys) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<1xi64>) -> () loc("fill")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<1xi64>) -> tensor<1xi64> loc("y")
    tf_executor.fetch %y : tensor<1xi64>
  }
  return %result : tensor<1xi64>
}

// -----

// A node that fills the table from a feed is no initializer.
// CHECK-LABEL: func.func @main(%arg0: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.HashTableV2"() <{key_dtype = i64, shared_name = "words", value_dtype = i64}> : () -> tensor<!tf_type.resource<tensor<i64>, tensor<i64>>> loc("table")
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64> loc("missing")
// CHECK-NEXT:    %1 = "tf.LookupTableFindV2"(%0, %arg0, %cst) : (tensor<!tf_type.resource<tensor<i64>, tensor<i64>>>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
// CHECK-NEXT:    return %1 : tensor<1xi64>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<1xi64>) -> tensor<1xi64> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %table, %table_done = tf_executor.island wraps "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource> loc("table")
    %keys, %keys_done = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64> loc("keys")
    %missing, %missing_done = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i64>} : () -> tensor<i64> loc("missing")
    %y, %y_done = tf_executor.island wraps "tf.LookupTableFindV2"(%table, %x, %missing) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<i64>) -> tensor<1xi64> loc("y")
    %load_done = tf_executor.island wraps "tf.LookupTableImportV2"(%table, %x, %x) : (tensor<!tf_type.resource>, tensor<1xi64>, tensor<1xi64>) -> () loc("load")
    tf_executor.fetch %y : tensor<1xi64>
  }
  return %result : tensor<1xi64>
}
