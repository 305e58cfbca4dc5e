// DEFINE: %{opt} = tf-opt %s --load %S/Inputs/user_passes.py

// RUN: %{opt} -p 'stamp{words=a/b:0,"c, d" times=2},stamp' -stamp=words=flag -p twice \
// RUN:   -pass-pipeline='builtin.module(func.func(stamp{words=last}))' | FileCheck %s
// CHECK: stamps = "a/b:0|c, d|a/b:0|c, d;;flag;a;b;last;"

// RUN: %{opt} -twice -print-ir-after-all -time-passes -o %t 2>&1 | FileCheck %s --check-prefix=WATCH
// WATCH:      IR Dump After stamp
// WATCH-NEXT: stamps = "a;"
// WATCH:      IR Dump After stamp
// WATCH:      IR Dump After twice
// WATCH:      s twice
// WATCH-NEXT: s stamp
// WATCH-NEXT: s stamp
// WATCH-NEXT: s total

// RUN: %{opt} -list-passes | FileCheck %s --check-prefix=LIST
// LIST:      stamp{words=... times=1}
// LIST-NEXT:   Write the options on the module.
// LIST-NEXT: twice

// RUN: not %{opt} -p crash 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH:      error: the pass 'crash' failed: KeyError: 'absent'
// CRASH-NEXT:   user_passes.py:{{[0-9]+}}: return {}["absent"]
// CRASH-NOT:  Traceback

// RUN: not env TF_TRANSLATE_TRACEBACK=1 %{opt} -p crash 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE: Traceback
// TRACE: KeyError: 'absent'

// RUN: not %{opt} -p stamp,spoil 2>&1 | FileCheck %s --check-prefix=SPOIL
// SPOIL: error: node 'minus' (Neg) in function 'f': needs 1 operand, but has 0
// SPOIL: the pass 'spoil' left the module invalid

// The pipeline is checked before the input is read.
// RUN: not tf-translate -graphdef-to-ir absent.pb --load %S/Inputs/user_passes.py -p stmp 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TYPO
// TYPO: there is no pass 'stmp'; did you mean 'stamp'?
// RUN: not %{opt} -p unheard-of 2>&1 | FileCheck %s --check-prefix=LOADED
// LOADED: there is no pass 'unheard-of'; those loaded are {{.*}}stamp
// RUN: not tf-opt %s -p mine.py 2>&1 | FileCheck %s --check-prefix=FILE
// FILE: there is no pass 'mine.py'; give the file to --load

// RUN: not tf-opt %s --load %s 2>&1 | FileCheck %s --check-prefix=NOT-PYTHON
// NOT-PYTHON: pipelines.mlir:{{.*}} error: this is not valid Python

func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("minus")
  return %0 : tensor<f32>
}
