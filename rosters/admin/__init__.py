"""What the operator does: finding any kept thing, seeing what fills the disk, and removing it."""
