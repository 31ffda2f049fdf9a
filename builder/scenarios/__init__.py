"""The reference pages and printed cards of scenarios."""
