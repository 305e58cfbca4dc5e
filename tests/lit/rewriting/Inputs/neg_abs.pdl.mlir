pdl.pattern @abs_of_neg : benefit(2) {
  %type = pdl.type
  %x = pdl.operand
  %neg = pdl.operation "tf.Neg"(%x : !pdl.value) -> (%type : !pdl.type)
  %negated = pdl.result 0 of %neg
  %abs = pdl.operation "tf.Abs"(%negated : !pdl.value) -> (%type : !pdl.type)
  pdl.rewrite %abs {
    %new = pdl.operation "tf.Abs"(%x : !pdl.value) -> (%type : !pdl.type)
    pdl.replace %abs with %new
  }
}
