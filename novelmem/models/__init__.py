"""Clients for chat models: any OpenAI-compatible endpoint, and a small embedded model."""
