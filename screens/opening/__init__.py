"""From the paths that the user gave to an open session."""
