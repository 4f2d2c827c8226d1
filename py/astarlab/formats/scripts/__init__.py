"""The data that a program spells out, in any common language. No program is ever run."""
