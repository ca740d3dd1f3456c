"""IGLU's rows, other people's words, and a site's own labelled commands."""
