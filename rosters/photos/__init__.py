"""Photos of miniatures: made small and plain, and kept for as long as a roster or a frozen copy shows them."""
