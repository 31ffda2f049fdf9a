"""What a device keeps, to show with no signal."""
