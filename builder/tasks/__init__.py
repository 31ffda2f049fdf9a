"""Long work. Each capability names its tasks in its own `tasks.py`; this runs them, and shows how far they are."""
