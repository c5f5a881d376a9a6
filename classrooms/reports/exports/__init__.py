"""Reports as files: asking for them, making them in Celery, and handing them over."""
