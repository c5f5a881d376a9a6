"""Help that follows a pupil to any device and any table."""
