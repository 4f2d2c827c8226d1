"""The page without a browser: its state, edits, playback and pictures, as plain data."""
