"""What codes and units mean."""
