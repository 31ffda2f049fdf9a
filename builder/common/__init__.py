"""What several capabilities use. It holds no view."""
