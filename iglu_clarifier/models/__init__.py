"""The generator, parser and ranker, their runtimes and their weights. No ROS."""
