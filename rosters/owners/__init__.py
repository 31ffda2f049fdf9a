"""Who holds what, who may see it, and the ways back to it."""
