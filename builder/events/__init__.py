"""Events: the public pages, each player's own, and the organiser's desk."""
