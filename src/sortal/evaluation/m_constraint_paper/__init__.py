"""The experiments of Schmidt, Kemp and Tenenbaum (2006).

docs/reproduction.md has the departures that matter. Where else the paper is silent or unclear:

- Figure 1: nodes 1 to 6 have the parents 0, 0, 1, 1, 3, 3, and node 1 has no objects. This gives
  the 306 predicable pairs that Table 1 implies, and both tree-consistent scores of Table 2.
- Table 1: the threshold's F hardly changes with the number of events. Under the stated generator,
  rare true pairs would be missed at 1,000 events, and noise would reach most cells at 100,000.
  Both generators have λ = 10. Calling every pair predicable already scores .576.
- Figure 2: the caption counts three truth matrices and the text four values of η. There are four.
- Figure 3: a node has two predicates and two objects, where the paper has two or three. The plot
  shows the data set whose tree sizes are nearest the means.
- Table 2: the gap is called 22 orders of magnitude. It is 22 in natural logs.
"""
