"""Before the first turn: armies, scenarios, the table and deployment."""
