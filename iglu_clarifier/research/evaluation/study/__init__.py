"""What a study reports, from logs of dialogues."""
