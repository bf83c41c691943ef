"""The recipe of the bundled phrase vectors, which themes and topics rest on."""
