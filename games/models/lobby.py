"""Invitations to a game that has not begun."""
