"""Views whose elements overlap."""

from atidlas._repeating import sliding_window_view

__all__ = ["sliding_window_view"]
