"""The maps that are searched. They hold no search state."""
