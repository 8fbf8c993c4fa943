"""The OpenAPI document: generated from the routes, served, and kept compatible."""
