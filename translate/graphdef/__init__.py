"""What a GraphDef, its library and its MetaGraphDef hold, without importing them."""
