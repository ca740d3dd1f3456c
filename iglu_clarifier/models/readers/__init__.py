"""Readers turn a situation into programs. `LanguageModels.reader` makes the one in use."""
