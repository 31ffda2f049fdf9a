"""Who is asking, the secret links, and the ways back to what a player keeps."""
