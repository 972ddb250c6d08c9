"""A picture as a value: what a presenter makes, and a front end draws."""
