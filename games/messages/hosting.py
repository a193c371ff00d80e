"""What `services.hosting` says."""
