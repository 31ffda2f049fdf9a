"""The processes of `muster serve`: uvicorn's workers for requests, and task workers for long work."""
