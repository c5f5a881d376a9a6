"""A second factor for staff, on `allauth.mfa`, and asking again before what cannot be undone."""
