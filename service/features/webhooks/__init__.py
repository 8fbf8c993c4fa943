"""Signed calls to an app's own address, as the Standard Webhooks specification has them."""
