"""What to hire and what it is worth, found by fighting whole battles."""
