"""All that prompts a model. Each module holds one task: its prompt, beside its typed output."""
