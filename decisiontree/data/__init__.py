"""Training sets held in columns, and the ways to match, sample, spoil and fill in their values."""
