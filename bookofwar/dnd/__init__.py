"""Man-to-man D&D, to check the game's numbers against."""
