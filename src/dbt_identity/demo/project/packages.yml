packages:
  # A copy, so that the demo needs no network.
  - local: vendor/identity_resolution
