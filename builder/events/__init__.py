"""Events: the public page where players hand in lists, and the organiser's desk."""
