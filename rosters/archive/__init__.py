"""“Download everything”: all that a player keeps, as a zip that any site imports."""
