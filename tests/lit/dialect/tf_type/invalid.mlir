// Malformed types and attributes are refused where they stand.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{!tf_type.resorce is not a TensorFlow type}}
func.func private @misspelt(tensor<!tf_type.resorce>)

// -----

// expected-error @+1 {{!tf_type.string has no parameters}}
func.func private @contents_of_a_string(tensor<!tf_type.string<tensor<f32>>>)

// -----

// expected-error @+1 {{the parameters of !tf_type.resource must be types}}
func.func private @contents_that_are_no_type(tensor<!tf_type.resource<3>>)

// -----

// expected-error @+1 {{a size must be less than 2^63}}
func.func private @huge_size(tensor<9223372036854775808xf32>)

// -----

// expected-error @+1 {{expected '>', but found '-'}}
func.func private @negative_size() attributes {a = #tf_type.shape<-2>}

// -----

// expected-error @+1 {{#tf_type.func takes a name and a dictionary}}
func.func private @func_without_attributes() attributes {a = #tf_type.func<@f>}

// -----

// expected-error @+1 {{#tf_type.placeholder takes one string}}
func.func private @placeholder_without_a_name() attributes {a = #tf_type.placeholder<f32>}

// -----

// expected-error @+1 {{expected a string of hexadecimal bytes that starts with 0x}}
func.func private @proto_that_is_no_hex() attributes {a = #tf_type<tensor_proto : "dtype"> : tensor<!tf_type.qint8>}

// -----

// expected-error @+1 {{a constant must be a tensor of a TensorFlow dtype and a static shape}}
func.func private @proto_of_unknown_shape() attributes {a = #tf_type<tensor_proto : "0x74"> : tensor<?x!tf_type.qint8>}

// -----

// expected-error @+1 {{a dense constant cannot be of type !tf_type.resource}}
func.func private @dense_resource_handle() attributes {a = dense<1> : tensor<!tf_type.resource>}

// -----

// expected-error @+1 {{expected a string, but found 1}}
func.func private @number_for_a_string() attributes {a = dense<1> : tensor<!tf_type.string>}

// -----

// expected-error @+1 {{cannot read an opaque constant of the dialect 'acme'}}
func.func private @opaque_of_another_dialect() attributes {a = opaque<"acme", "0x74"> : tensor<f32>}
