"""Python for the browser: fetch it, cut it up so that it starts quickly, and add it to the site."""
