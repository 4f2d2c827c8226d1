"""Tuned kernels behind `algorithm="auto"` and `prepare`. All of them are exact."""
