"""Figures, browser components and controls that the pages are made of."""
