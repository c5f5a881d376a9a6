"""Date formats, where they differ from Django's."""
