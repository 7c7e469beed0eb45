"""From the leaders of a search to one winner."""
