"""The contract's checks, and the verdict that Great Expectations gives on them."""
