"""Results in, inline SVG out. Colours come from the site's stylesheet, by class."""
