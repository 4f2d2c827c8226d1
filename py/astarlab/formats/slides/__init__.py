"""A search as a table or as frames, in the files that a lecture needs."""
