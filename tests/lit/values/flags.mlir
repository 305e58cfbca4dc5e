// DEFINE: %{opt} = tf-opt %s -verify-values --load %S/Inputs/passes.py -o %t.mlir

// RUN: not %{opt} -p abs-to-identity 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: node 'size' (Identity): the pass 'abs-to-identity' changed the output 'y': {{.*}} values differ, by up to
// WRONG: this is the first node that differs: {{.*}} values differ, by up to

// The user's inputs take the place of seeded ones, and on these the pass is right.
// RUN: %python %S/Inputs/npz.py %t.npz "x=float32([1, 2, 3, 4])"
// RUN: %{opt} -p abs-to-identity -inputs %t.npz 2>&1 | FileCheck %s --check-prefix=QUIET --allow-empty
// RUN: %{opt} -p abs-to-identity -verify-values-tolerance=3 2>&1 | FileCheck %s --check-prefix=QUIET --allow-empty
// QUIET-NOT: {{warning|error}}

// RUN: %python %S/Inputs/npz.py %t.npz "x=float32([1, 2])"
// RUN: %{opt} -p abs-to-identity -inputs %t.npz 2>&1 | FileCheck %s --check-prefix=FEED
// FEED: warning: function 'main': no values were checked for the pass 'abs-to-identity': the module fails before it: the feed 'x' must have shape [4], but has [2]

// RUN: %{opt} -p intended 2>&1 | FileCheck %s --check-prefix=INTENDED
// INTENDED: warning: function 'main': no values were checked for the pass 'intended': it is meant to change them

// RUN: %{opt} 2>&1 | FileCheck %s --check-prefix=IDLE
// IDLE: warning: no values were checked, because no pass ran

func.func @main(%x: tensor<4xf32>) -> tensor<4xf32>
    attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %0 = "tf.Abs"(%x) : (tensor<4xf32>) -> tensor<4xf32> loc("size")
  %1 = "tf.Sin"(%0) : (tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %1 : tensor<4xf32>
}
