from kivy.graphics import Color, Rectangle

from ticktape_kivy.view import GameView


class SnakeView(GameView):
    def show(self, frame):
        state = frame.state
        side = min(self.size) / state.size
        self.canvas.clear()
        with self.canvas:
            for colour, cells in (((0.4, 0.9, 0.6), state.snake), ((1, 0.4, 0.4), [state.apple])):
                Color(*colour)
                for x, y in filter(None, cells):
                    Rectangle(pos=(x * side, self.height - (y + 1) * side), size=(side, side))
