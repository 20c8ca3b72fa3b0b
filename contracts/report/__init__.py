"""A site's two reports: its own, and the one that may leave."""
