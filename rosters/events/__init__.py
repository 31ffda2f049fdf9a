"""Events: their players and lists, rounds, results and standings."""
