"""Tables, figures, RDF and the report."""
