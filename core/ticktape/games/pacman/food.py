"""Dots and fruit: eaten by Pac-Man, lifted and put back by ghosts."""

from ticktape.games.pacman.grid import Bitboard, Cell
from ticktape.games.pacman.state import DOT_POINTS, FRUIT_POINTS, Food, record


def lift(food: Food, cell: Cell) -> Food:
    dots, fruit, covered_dots, covered_fruit, dots_eaten, fruit_eaten = food
    bit = 1 << cell
    if dots & bit:
        return Food(dots ^ bit, fruit, covered_dots | bit, covered_fruit, dots_eaten, fruit_eaten)
    if fruit & bit:
        return food._replace(fruit=fruit ^ bit, covered_fruit=covered_fruit | bit)
    return food


def put_back(food: Food, cell: Cell) -> Food:
    dots, fruit, covered_dots, covered_fruit, dots_eaten, fruit_eaten = food
    bit = 1 << cell
    if covered_fruit & bit:
        return food._replace(fruit=fruit | bit, covered_fruit=covered_fruit ^ bit)
    if covered_dots & bit:
        return Food(dots | bit, fruit, covered_dots ^ bit, covered_fruit, dots_eaten, fruit_eaten)
    return food


def walk_over(food: Food, left: Cell, entered: Cell) -> Food:
    """A ghost puts back what it covered, and lifts what is in its new cell."""
    dots, fruit, covered_dots, covered_fruit, dots_eaten, fruit_eaten = food
    behind, ahead = 1 << left, 1 << entered
    if covered_fruit & behind or fruit & ahead:
        return lift(put_back(food, left), entered)
    flipped = covered_dots & behind | dots & ahead
    if not flipped:
        return food
    dots, covered_dots = dots ^ flipped, covered_dots ^ flipped
    return record(Food, (dots, fruit, covered_dots, covered_fruit, dots_eaten, fruit_eaten))


def eat(food: Food, cell: Cell) -> tuple[Food, int]:
    """What is left, and the points. A fruit and the dot under it go together."""
    dots, fruit, covered_dots, covered_fruit, dots_eaten, fruit_eaten = food
    bit = 1 << cell
    if dots & bit:
        rest = dots ^ bit, fruit, covered_dots, covered_fruit, dots_eaten + 1, fruit_eaten
        return record(Food, rest), DOT_POINTS
    if fruit & bit:
        uncovered = put_back(food._replace(fruit=fruit ^ bit, fruit_eaten=fruit_eaten + 1), cell)
        left, points = eat(uncovered, cell)
        return left, points + FRUIT_POINTS
    return food, 0


def lay_fruit(food: Food, cells: Bitboard) -> Food:
    return food._replace(
        dots=food.dots & ~cells,
        fruit=food.fruit | cells,
        covered_dots=food.covered_dots | food.dots & cells,
    )
