"""Where the collection of an IMAP mailbox has got to."""
