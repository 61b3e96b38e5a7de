"""From cases to a scorecard, a conflict, a repair or a test of rates. No words."""
