"""The review that every import goes through, and taking one back."""
