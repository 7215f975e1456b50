"""The harness: benchmarks and baselines, which use the product only through its public API."""
