"""The ground, and what stands or can be seen on it."""
