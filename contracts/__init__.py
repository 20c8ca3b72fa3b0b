"""What sites agree on: the contract, the CDM schema, the checks and the release format."""
