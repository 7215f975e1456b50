"""The writing graph for one chapter, and the sitting that runs it."""
