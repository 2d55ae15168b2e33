"""The frozen values that pass between stages, the store and the faces."""
