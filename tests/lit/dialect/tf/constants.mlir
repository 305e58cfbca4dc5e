// Constants keep every bit, and print as TensorFlow prints them.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func private @scalar() attributes {value = dense<7> : tensor<i32>}
func.func private @scalar() attributes {value = dense<7> : tensor<i32>}

// CHECK-LABEL{LITERAL}: func.func private @nested_lists() attributes {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>}
func.func private @nested_lists() attributes {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>}

// CHECK-LABEL: func.func private @equal_elements_are_a_splat() attributes {value = dense<3> : tensor<3xi16>}
func.func private @equal_elements_are_a_splat() attributes {value = dense<[3, 3, 3]> : tensor<3xi16>}

// CHECK-LABEL: func.func private @splat_is_not_expanded() attributes {value = dense<5.000000e-01> : tensor<1000000x1000000xf32>}
func.func private @splat_is_not_expanded() attributes {value = dense<0.5> : tensor<1000000x1000000xf32>}

// CHECK-LABEL: func.func private @empty() attributes {value = dense<> : tensor<0xf32>}
func.func private @empty() attributes {value = dense<[]> : tensor<0xf32>}

// CHECK-LABEL: func.func private @booleans() attributes {value = dense<[true, false]> : tensor<2xi1>}
func.func private @booleans() attributes {value = dense<[true, false]> : tensor<2xi1>}

// CHECK-LABEL: func.func private @unsigned() attributes {value = dense<[0, 18446744073709551615]> : tensor<2xui64>}
func.func private @unsigned() attributes {value = dense<[0, 18446744073709551615]> : tensor<2xui64>}

// CHECK-LABEL: func.func private @signless() attributes {value = dense<[-56, -128]> : tensor<2xi8>}
func.func private @signless() attributes {value = dense<[200, -128]> : tensor<2xi8>}

// CHECK-LABEL: func.func private @four_bits() attributes {value = dense<[-8, 7]> : tensor<2xi4>}
func.func private @four_bits() attributes {value = dense<[-8, 7]> : tensor<2xi4>}

// CHECK-LABEL: func.func private @signed_zeros_are_no_splat() attributes {value = dense<[0.000000e+00, -0.000000e+00]> : tensor<2xf32>}
func.func private @signed_zeros_are_no_splat() attributes {value = dense<[0.0, -0.0]> : tensor<2xf32>}

// CHECK-LABEL: func.func private @infinity_and_nan() attributes {value = dense<[0xFF800000, 0x7FC00001]> : tensor<2xf32>}
func.func private @infinity_and_nan() attributes {value = dense<[0xFF800000, 0x7FC00001]> : tensor<2xf32>}

// CHECK-LABEL: func.func private @float_that_needs_all_digits() attributes {value = dense<0.333333343> : tensor<f32>}
func.func private @float_that_needs_all_digits() attributes {value = dense<0.333333343> : tensor<f32>}

// CHECK-LABEL: func.func private @half() attributes {value = dense<[1.500000e+00, 6.550400e+04]> : tensor<2xf16>}
func.func private @half() attributes {value = dense<[1.5, 65504.0]> : tensor<2xf16>}

// CHECK-LABEL: func.func private @bfloat() attributes {value = dense<[1.500000e+00, -2.000000e+00]> : tensor<2xbf16>}
func.func private @bfloat() attributes {value = dense<[1.5, -2.0]> : tensor<2xbf16>}

// CHECK-LABEL: func.func private @complex() attributes {value = dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,-4.000000e+00)]> : tensor<2xcomplex<f32>>}
func.func private @complex() attributes {value = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>}

// CHECK-LABEL: func.func private @hex() attributes {value = dense<[1, 2]> : tensor<2xi32>}
func.func private @hex() attributes {value = dense<"0x0100000002000000"> : tensor<2xi32>}

// CHECK-LABEL: func.func private @hex_splat() attributes {value = dense<1.000000e+00> : tensor<3xf32>}
func.func private @hex_splat() attributes {value = dense<"0x0000803F"> : tensor<3xf32>}

// CHECK-LABEL: func.func private @strings() attributes {value = dense<["a\22b", "\09\FF"]> : tensor<2x!tf_type.string>}
func.func private @strings() attributes {value = dense<["a\"b", "\t\FF"]> : tensor<2x!tf_type.string>}

// CHECK-LABEL: func.func private @string_that_looks_like_hex() attributes {value = dense<"0x41"> : tensor<!tf_type.string>}
func.func private @string_that_looks_like_hex() attributes {value = dense<"0x41"> : tensor<!tf_type.string>}

// CHECK-LABEL: func.func private @more_than_100_elements_print_as_hex() attributes {value = dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F6061626364"> : tensor<101xi8>}
func.func private @more_than_100_elements_print_as_hex() attributes {value = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100]> : tensor<101xi8>}

// CHECK-LABEL: func.func private @elided() attributes {value = dense_resource<__elided__> : tensor<9xf32>}
func.func private @elided() attributes {value = dense_resource<__elided__> : tensor<9xf32>}

// CHECK-LABEL: func.func private @one_hex_byte_is_a_boolean_splat() attributes {value = dense<true> : tensor<8xi1>}
func.func private @one_hex_byte_is_a_boolean_splat() attributes {value = dense<"0x01"> : tensor<8xi1>}

// CHECK-LABEL: func.func private @any_other_byte_than_0_is_true() attributes {value = dense<[true, false, true]> : tensor<3xi1>}
func.func private @any_other_byte_than_0_is_true() attributes {value = dense<"0x0200FF"> : tensor<3xi1>}

// CHECK-LABEL: func.func private @packed_booleans_of_older_releases() attributes {value = dense<[true, false, true, false, false, false, false, false, true]> : tensor<9xi1>}
func.func private @packed_booleans_of_older_releases() attributes {value = dense<"0x0501"> : tensor<9xi1>}

// CHECK-LABEL: func.func private @narrow_integers_keep_their_low_bits() attributes {value = dense<[-7, -2]> : tensor<2xi4>}
func.func private @narrow_integers_keep_their_low_bits() attributes {value = dense<"0xF97E"> : tensor<2xi4>}

// CHECK-LABEL: func.func private @typed_string() attributes {value = "a"}
func.func private @typed_string() attributes {value = "a" : !tf_type.string}

// CHECK-LABEL: func.func private @hexadecimal_float_in_a_vector() attributes {value = dense<[1.000000e+00, 2.000000e+00]> : vector<2xf32>}
func.func private @hexadecimal_float_in_a_vector() attributes {value = dense<[0x3F800000, 2.0]> : vector<2xf32>}

// CHECK-LABEL: func.func private @array_of_floats() attributes {value = array<f32: 0x7F800000, -0.000000e+00>}
func.func private @array_of_floats() attributes {value = array<f32: 0x7F800000, -0.0>}
