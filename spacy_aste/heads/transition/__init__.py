"""Trans-ASTE (Hou et al.)."""

from .head import TransitionHead
from .settings import TransitionSettings

__all__ = ["TransitionHead", "TransitionSettings"]
