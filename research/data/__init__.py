"""The public data sets, and our own labels on them."""
