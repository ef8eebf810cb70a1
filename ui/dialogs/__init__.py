"""Forms that open beside the game. They tell controllers what the GM chose."""
