"""What the window and the terminal both ask of a desktop system."""
