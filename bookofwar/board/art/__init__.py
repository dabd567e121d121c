"""The painters: how the table, the troops and the weather look. They know nothing of turns or input."""
