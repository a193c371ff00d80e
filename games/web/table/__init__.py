"""The pages of a game in play: a seat's, and a spectator's."""
