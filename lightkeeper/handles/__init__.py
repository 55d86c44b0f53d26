"""What a test holds: thin objects that check their arguments and pass each call to the gateway."""
