// The types and attributes of tf_type. What is printed reads back the same.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func private @string(tensor<2x!tf_type.string>)
func.func private @string(tensor<2x!tf_type.string>)

// CHECK-LABEL: func.func private @quantized(tensor<!tf_type.qint8>, tensor<!tf_type.quint8>, tensor<!tf_type.qint16>, tensor<!tf_type.quint16>, tensor<!tf_type.qint32>)
func.func private @quantized(tensor<!tf_type.qint8>, tensor<!tf_type.quint8>, tensor<!tf_type.qint16>, tensor<!tf_type.quint16>, tensor<!tf_type.qint32>)

// CHECK-LABEL: func.func private @refs(tensor<!tf_type.f32ref>, tensor<!tf_type.halfref>, tensor<!tf_type.int32ref>, tensor<!tf_type.boolref>, tensor<!tf_type.stringref>)
func.func private @refs(tensor<!tf_type.f32ref>, tensor<!tf_type.halfref>, tensor<!tf_type.int32ref>, tensor<!tf_type.boolref>, tensor<!tf_type.stringref>)

// CHECK-LABEL: func.func private @resource(tensor<!tf_type.resource>)
func.func private @resource(tensor<!tf_type.resource>)

// CHECK-LABEL: func.func private @resource_with_contents(tensor<!tf_type.resource<tensor<?x3xf32>>>)
func.func private @resource_with_contents(tensor<!tf_type.resource<tensor<?x3xf32>>>)

// CHECK-LABEL: func.func private @resource_with_several_contents(tensor<*x!tf_type.resource<tensor<i64>, tensor<*x!tf_type.string>>>)
func.func private @resource_with_several_contents(tensor<*x!tf_type.resource<tensor<i64>, tensor<*x!tf_type.string>>>)

// CHECK-LABEL: func.func private @variant(tensor<4x!tf_type.variant>)
func.func private @variant(tensor<4x!tf_type.variant>)

// CHECK-LABEL: func.func private @nested_variant(tensor<!tf_type.variant<tensor<!tf_type.variant<tensor<2xi1>>>>>)
func.func private @nested_variant(tensor<!tf_type.variant<tensor<!tf_type.variant<tensor<2xi1>>>>>)

// CHECK-LABEL: func.func private @unknown(tensor<*x!tf_type.unknown>)
func.func private @unknown(tensor<*x!tf_type.unknown>)

// CHECK-LABEL: func.func private @narrow_builtin_types(tensor<f8E5M2>, tensor<f8E4M3FN>, tensor<f4E2M1FN>, tensor<ui4>, tensor<i2>)
func.func private @narrow_builtin_types(tensor<f8E5M2>, tensor<f8E4M3FN>, tensor<f4E2M1FN>, tensor<ui4>, tensor<i2>)

// CHECK-LABEL: func.func private @spaces_in_a_shape(tensor<2x?x0xf32>)
func.func private @spaces_in_a_shape(tensor<2 x ? x 0 x f32>)

// CHECK-LABEL: func.func private @dtype_attribute() attributes {T = !tf_type.string, list = [f32, !tf_type.resource]}
func.func private @dtype_attribute() attributes {T = !tf_type.string, list = [f32, !tf_type.resource]}

// CHECK-LABEL: func.func private @scalar_shape() attributes {shape = #tf_type.shape<>}
func.func private @scalar_shape() attributes {shape = #tf_type.shape<>}

// CHECK-LABEL: func.func private @partial_shape() attributes {shape = #tf_type.shape<2x?x0>}
func.func private @partial_shape() attributes {shape = #tf_type.shape<2x?x0>}

// CHECK-LABEL: func.func private @unranked_shape() attributes {shape = #tf_type.shape<*>}
func.func private @unranked_shape() attributes {shape = #tf_type.shape<*>}

// CHECK-LABEL: func.func private @func() attributes {f = #tf_type.func<@"a b", {N = 2 : i64, T = f32}>}
func.func private @func() attributes {f = #tf_type.func<@"a b", {T = f32, N = 2}>}

// CHECK-LABEL: func.func private @func_without_a_name() attributes {f = #tf_type.func<"", {}>}
func.func private @func_without_a_name() attributes {f = #tf_type.func<"", {}>}

// CHECK-LABEL: func.func private @placeholder() attributes {T = #tf_type.placeholder<"U">}
func.func private @placeholder() attributes {T = #tf_type.placeholder<"U">}

// CHECK-LABEL: func.func private @tensor_proto() attributes {value = #tf_type<tensor_proto : "0x74AB"> : tensor<2x!tf_type.quint8>}
func.func private @tensor_proto() attributes {value = #tf_type<tensor_proto : "0x74ab"> : tensor<2x!tf_type.quint8>}

// CHECK-LABEL: func.func private @types_of_2020(tensor<!tf_type.resource<tensor<!tf_type.string>>>, tensor<!tf_type.f32ref>)
func.func private @types_of_2020(tensor<!tf.resource<tensor<!tf.string>>>, tensor<!tf.f32ref>)

// CHECK-LABEL: func.func private @attributes_of_2020() attributes {a = #tf_type.shape<?>, b = #tf_type.placeholder<"T">, c = #tf_type<tensor_proto : "0x74"> : tensor<!tf_type.qint8>}
func.func private @attributes_of_2020() attributes {a = #tf.shape<?>, b = #tf.placeholder<"T">, c = opaque<"tf", "0x74"> : tensor<!tf.qint8>}

// CHECK-LABEL: func.func private @negative_size_is_unknown() attributes {shape = #tf_type.shape<?x2>}
func.func private @negative_size_is_unknown() attributes {shape = #tf_type.shape<-1x2>}

// CHECK-LABEL: func.func private @kept_as_text() attributes {a = #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 0>, b = #tf_type.full_type<product<tensor<float>>>}
func.func private @kept_as_text() attributes {a = #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 0>, b = #tf_type.full_type<product<tensor<float>>>}
