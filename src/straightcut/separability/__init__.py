"""Can one cut do it? Guess in floating point, then prove the guess exactly."""

from straightcut.separability.search import decide

__all__ = ["decide"]
