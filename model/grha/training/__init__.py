"""Training, export and evaluation. Nothing that checks a post imports this."""
