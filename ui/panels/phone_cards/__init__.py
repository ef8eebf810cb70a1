"""What the GM sees of the phones in play: requests, and which rolls are with a player."""
