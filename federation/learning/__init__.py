"""The algorithms. Each is a site's program; run alone, it is the local or pooled twin."""
