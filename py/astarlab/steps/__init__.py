"""A search that has run, looked at step by step: in the page, in a table and on slides."""
