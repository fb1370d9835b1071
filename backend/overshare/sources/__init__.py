"""One module for each place that posts come from. All of them yield `overshare.post.Item`."""


class SourceError(Exception):
    """A file or site could not be read. The message is for the user, and quotes no post."""
