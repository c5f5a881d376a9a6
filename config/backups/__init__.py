"""Backing up, restoring and upgrading a site. `docs/backups.md` gives the reasons."""
