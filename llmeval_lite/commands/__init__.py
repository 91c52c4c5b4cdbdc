"""What the `llmeval-lite` command does, a file for each job."""
