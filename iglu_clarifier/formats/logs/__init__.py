"""The log of dialogues: its format, and how it is written and read. docs/logs.md describes it."""
