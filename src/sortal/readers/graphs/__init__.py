"""RDF files to triples."""
