"""Running Celery: the worker, the child process that `serve` keeps it in, and sending it tasks."""
