"""Painted miniatures seen from above, sculpted from a troop type's figures. The board and the army cards show them."""
