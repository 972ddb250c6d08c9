"""Finds a play that lays the most cards that the rules allow, and disturbs few melds.

tasks     turns the rules on jokers and openings into plain tasks: cards that must or may be laid
steps     the ways to use one card's copies, given the runs that are open in its suit
lanes     solves each suit alone, as if groups were easy to fill, to bound the search
search    goes rank by rank, choosing how many of each card go to runs and how many to groups
assembly  turns those counts back into melds, the old ones first
tidy      searches again with each disturbed meld held in place
"""

from ticktape.games.vatikan.solver.moves import SingleMove, single_moves
from ticktape.games.vatikan.solver.tidy import best_table, most_cards

__all__ = ["SingleMove", "best_table", "most_cards", "single_moves"]
