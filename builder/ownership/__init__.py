"""Who a roster belongs to: its secret links, its guests, and deleting it."""
