"""The manual in docs/, as pages of the site."""
