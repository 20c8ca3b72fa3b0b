"""Writing a site's output in other standards."""
