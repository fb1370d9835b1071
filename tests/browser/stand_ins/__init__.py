"""Stand-ins for the sites. Each module's `blueprint` is served on its routes' hosts."""
