"""The privacy report: what the stored posts add up to, and what to clean up first."""
