"""Reports of a mistake in the data, or of a page that should not be there."""
