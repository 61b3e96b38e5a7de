"""What `mkdocs serve` adds to a build: reuse between saves, and failures shown in the browser."""
