"""The operator's pages, at /admin/."""
