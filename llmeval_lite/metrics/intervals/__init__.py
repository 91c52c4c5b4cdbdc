"""How far a score could be from the truth. docs/metrics.md has the methods and their coverage."""

from .differences import mcnemar_p, paired_shares
from .interval import Interval
from .shares import share_interval, wilson

__all__ = ["Interval", "mcnemar_p", "paired_shares", "share_interval", "wilson"]
