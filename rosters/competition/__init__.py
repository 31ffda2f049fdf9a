"""Who plays whom, and who leads. It stores nothing, and imports no Django."""
