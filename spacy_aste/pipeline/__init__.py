"""The trainable component, its two factories and the bundled weights."""
