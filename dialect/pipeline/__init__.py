"""Find passes by name, read their options, and run them."""
