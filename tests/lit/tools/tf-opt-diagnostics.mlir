// RUN: echo old > %t
// RUN: not tf-opt %s -split-input-file -o %t 2>&1 | FileCheck %s --strict-whitespace
// RUN: FileCheck %s --check-prefix=KEPT < %t
// RUN: not tf-opt %s -split-input-file -verify-diagnostics 2>&1 | FileCheck %s --check-prefix=VERIFY
// RUN: not tf-opt %s -split-input-file -allow-unregistered-dialect > %t.out
// RUN: FileCheck %s --check-prefix=FOREIGN < %t.out
// KEPT: old

// CHECK:      tf-opt-diagnostics.mlir:13:8: error: node 'minus' (Neg) in function 'f': output 'y' is int32
// CHECK-NEXT: {{^}}  %0 = "tf.Neg"(%x)
// CHECK-NEXT: {{^}}       ^
func.func @f(%x: tensor<f32>) {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<i32> loc("minus")
  // expected-error-re @above {{output '{{[a-z]}}' is}}
  return
}

// -----

// CHECK:      tf-opt-diagnostics.mlir:26:1: error: unknown op 'acme.thing'
// CHECK:      hint: -allow-unregistered-dialect
// VERIFY-NOT: minus
// VERIFY:     :26:1: error: unexpected error: unknown op 'acme.thing'
// VERIFY:     :27:4: error: expected error "something else" was not produced
// FOREIGN:    "acme.thing"() {a = #acme.mode<"x>", [1]>} : () -> !acme.handle
"acme.thing"() {a = #acme.mode<"x>", [1]>} : () -> !acme.handle
// expected-error @-1 {{something else}}

// RUN: not tf-opt %examples/normalize.pbtxt 2>&1 | FileCheck %s --check-prefix=GRAPH
// RUN: not tf-opt %examples/saved_model 2>&1 | FileCheck %s --check-prefixes=FOLDER,GRAPH
// RUN: not tf-opt %examples/saved_model/saved_model.pb 2>&1 | FileCheck %s --check-prefixes=BINARY,GRAPH
// FOLDER: error: this is a folder, not IR
// BINARY: error: this is not text
// GRAPH: hint: tf-opt reads IR; `tf-translate -graphdef-to-ir` makes that from a graph
