"""Readers turn a situation into programs. `LanguageModels` makes those in use."""
