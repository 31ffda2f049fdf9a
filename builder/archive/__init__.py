"""“Download everything”, and importing it again."""
