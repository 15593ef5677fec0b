"""Quinlan, "Induction of Decision Trees" (1986). Read the modules in this order.

Section 3   adequacy
Section 4   information, grow, choose; then method, offers, leaves, stopping, classify, windowing
Section 5   noise, spoiling
Section 6   unknowns, partition, filling, partial
Section 7   criteria, subsets, and the thresholds in offers

Then, as needed: scores (many tests in one call), predict (many objects in one call),
counting and equation (how a table reaches a formula), theory (more about entropy),
recounting, remarks.
"""
