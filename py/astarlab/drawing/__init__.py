"""Pictures of worlds and searches, as plain data that a canvas or an SVG can show."""
