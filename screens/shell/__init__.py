"""The main screen."""

from .screen import HEIGHTS, WIDTHS, Shell

__all__ = ["HEIGHTS", "WIDTHS", "Shell"]
