"""Disputes and the audit log."""
