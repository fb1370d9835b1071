"""The SQLite database of posts, findings, scans and decisions."""
