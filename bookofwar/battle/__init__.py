"""The table: state, geometry, orders, events and what a side can see."""
