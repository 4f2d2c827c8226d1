"""What `auto` does with a question about a grid of squares or hexagons."""
