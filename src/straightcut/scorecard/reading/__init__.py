"""From bytes or a data frame to a table, and from there to what each column means."""
