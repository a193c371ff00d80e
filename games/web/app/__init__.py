"""The site as an app on a phone: installing it, opening it, and push."""
