"""Lists as text and files: read into a Roster, and written from a Report."""
