"""The estimator as a random thing: keep X, redraw y = Xβ + ε, and fit again.

Least squares is linear, so β̂ − β = (XᵀX)⁻¹Xᵀε whatever β is, and it is proportional to σ. This
package therefore works with ε alone, in units of σ.
"""
