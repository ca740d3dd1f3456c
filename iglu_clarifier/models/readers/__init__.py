"""Readers turn a situation into programs. `LanguageModels.reader` chooses from the settings."""
