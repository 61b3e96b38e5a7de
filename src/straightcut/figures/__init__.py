"""Results in, a `Figure` out: one SVG that stands alone, with its caption and any controls."""
