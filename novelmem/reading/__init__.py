"""The local reader: from a chapter's text to sentences, names, speakers and claims, with no chat model."""
