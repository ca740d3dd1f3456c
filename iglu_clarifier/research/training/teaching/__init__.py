"""Teaches the parser and the verifier a site's own words."""
