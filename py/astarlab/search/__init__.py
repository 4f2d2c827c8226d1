"""The searches as they are taught: readable, and able to record every step."""
