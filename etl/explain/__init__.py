"""`omopfed explain`: between a site's output and the rows of its extract, in both directions."""
