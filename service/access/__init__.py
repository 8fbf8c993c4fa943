"""The policy: who may see a thing, and who may do it. It is pure, so callers bring the facts.

A function that is named for a deed returns if the caller may do it, and else raises the Problem
that they get. What a viewer then sees of the cards is `domain/view/redaction.py`'s matter.
"""
