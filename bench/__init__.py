"""Benchmarks and fault drills. They run the real server, on loopback."""
