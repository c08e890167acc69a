"""Messages for the spam filter: reading them from tables and mail, and judging a filter on them."""
