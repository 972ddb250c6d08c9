"""Finds the play that lays the most cards that the rules allow, and breaks up the fewest melds.

heaps      cards as the bits of an int
fits       which cards fit somewhere, and which nowhere
placings   the ways to place one card
old_melds  what the melds on the table can give to a search
dead_ends  what a search learns from a failure
tasks      turns the rules on jokers and openings into plain tasks: cards that must or may be laid
search     places the hardest card first, within a budget of cards left and of melds broken
assembly   turns the search's steps back into a table
best       asks with ever larger budgets
moves      a play as single moves
remembered a quick cache
"""

from ticktape.games.vatikan.solver.best import best_table, most_cards
from ticktape.games.vatikan.solver.moves import SingleMove, single_moves

__all__ = ["SingleMove", "best_table", "most_cards", "single_moves"]
