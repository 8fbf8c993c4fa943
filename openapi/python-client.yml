# For openapi-python-client, which knows no type of picture and would leave those replies out.
content_type_overrides:
  image/svg+xml: text/plain
  image/png: application/octet-stream
