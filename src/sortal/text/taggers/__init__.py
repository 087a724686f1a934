"""Documents to tagged sentences. A tagger is a function from documents to `Tagged`."""
