"""A campaign's pages. They stand under its event's address."""
