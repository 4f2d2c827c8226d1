"""The parts of `astarlab check`."""
