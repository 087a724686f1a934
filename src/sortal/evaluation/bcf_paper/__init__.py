"""The experiments of Frermann and Lapata (2015), on any corpus."""
