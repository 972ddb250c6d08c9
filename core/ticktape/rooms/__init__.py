"""Playing together on separate devices."""
