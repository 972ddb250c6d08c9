"""What each screen says and offers. None of them names a game or draws anything."""
