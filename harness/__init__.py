"""Real servers, throwaway databases and the fault drill, for both the tests and the benchmarks."""
