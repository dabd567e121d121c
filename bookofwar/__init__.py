"""Book of War: battles, matchups and troop prices."""
