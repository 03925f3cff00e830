"""A table with no sound card, for the demo, the tests and the benchmarks."""
