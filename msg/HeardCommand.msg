# Words that the console has transcribed. The filters for speech do not apply.
PointedCommand command
# Whether the recogniser was unsure of them. Their plan is then read back, and a "yes" is asked again.
bool doubtful
