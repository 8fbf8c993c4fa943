"""What every part of a node runs on: the clock, logs, caches, workers and fair shares."""
