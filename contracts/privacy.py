"""The `privacy` part of a site's settings, which the site's own training process enforces."""

from contracts.documents import Document


class Privacy(Document):
    """What a site allows training to send."""
