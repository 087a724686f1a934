"""Documents to evidence: tagging, term matching, contexts and pairs."""
