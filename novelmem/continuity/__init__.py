"""The continuity check: rules over what the reader saw, evidence for a model to judge, and findings."""
