"""Sound, declared as tones and synthesised when first needed."""
