"""Synthetic training pairs for the parser, drawn from the grammar in the YAML files here."""

from iglu_clarifier.research.training.synthetic.mix import generate

__all__ = ["generate"]
