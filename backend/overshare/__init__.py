"""The local backend of Overshare."""

__version__ = "0.1.0"
