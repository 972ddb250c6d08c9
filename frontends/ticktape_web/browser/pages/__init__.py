"""Pages as HTML. All of it is plain values, so none of it needs a browser."""
