"""Translating the emotions and a pupil's buttons and lines into a language that curators added."""
