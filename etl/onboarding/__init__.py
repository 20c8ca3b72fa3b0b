"""A new site's settings, and what to ask of its database analyst."""
