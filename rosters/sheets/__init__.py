"""One sheet model, laid out as HTML (in templates/sheets/) and as PDF."""
