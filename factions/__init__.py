"""What a game offers: its fixtures, loaded into a Catalogue, and the reference pages."""
