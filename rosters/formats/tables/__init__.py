"""Rows and columns: pasted cells, CSV and workbooks."""
