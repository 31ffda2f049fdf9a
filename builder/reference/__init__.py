"""What each game offers, as pages."""
