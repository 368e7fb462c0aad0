"""What NumPy has in `numpy.lib`."""

from atidlas.lib import stride_tricks

__all__ = ["stride_tricks"]
