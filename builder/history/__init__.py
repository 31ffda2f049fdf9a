"""A roster's earlier versions: looking at them, naming them and restoring them."""
