"""What `python -m benchmarks` runs: the features, their inputs, the interfaces and the peers."""
