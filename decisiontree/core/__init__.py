"""The values: attributes, training sets, counts, tests and trees."""
