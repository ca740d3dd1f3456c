"""The `iglu-clarifier` command. A subcommand imports its models only when it runs."""
