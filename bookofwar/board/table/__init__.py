"""The battle screen: giving orders, and seeing what comes of them."""
