"""The sampled tree: the M constraint with learnt popularities, by Markov chain Monte Carlo."""
