"""The local post office: every player's inbox, for a server with no real mail. It is a mail client, and no shortcut."""
