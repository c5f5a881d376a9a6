from content.errors import NotPossible

__all__ = ["NotPossible"]
