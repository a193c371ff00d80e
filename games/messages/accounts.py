"""What `services.accounts` says."""
