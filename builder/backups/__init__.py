"""All that a site stores, as one file."""
