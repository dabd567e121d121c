"""Reading and writing rosters, armies, rules, scenarios and saves."""
