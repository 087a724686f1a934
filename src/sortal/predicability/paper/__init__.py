"""The models and baselines of Schmidt, Kemp and Tenenbaum (2006).

docs/models/m-constraint.md has the departures that matter. The paper's notation is read thus:

- Equation 2: the trees are rooted as well as labelled, as the count K^(K-1) requires.
- Equations 3 and 11: the undefined exponents n and m both count the objects.
- Below equation 4: P(o) is written with the predicate's parameter, and the object's is meant.
- Equation 7 lacks the T that the text searches over. T and the objects' nodes are derived from
  each structure.
- Equation 8: the sums run over an object's nodes and its truth vectors.
- Below equation 9: the normaliser that is avoided is equation 4's, not 5's, and one for each
  object remains.
"""
