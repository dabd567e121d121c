"""PDFs for the real table: terrain tiles, army cards and a rules sheet."""
