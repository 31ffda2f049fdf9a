"""The one way in for many things at once: read, review, apply, undo."""
