"""What `services.lobby` says."""
