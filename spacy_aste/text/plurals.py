def counted(number: int, noun: str) -> str:
    """For messages: "1 review", or "2,000 reviews"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
