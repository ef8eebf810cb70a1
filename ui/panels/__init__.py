"""The parts of the window. They show the session, and tell controllers what the GM did."""
