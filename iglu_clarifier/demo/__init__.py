"""A stand-in robot and a scripted conversation, for trying the nodes without hardware."""
