"""Calling a search as its author wrote it. This runs their code; `own_search` judges it."""
