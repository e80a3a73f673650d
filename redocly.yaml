extends:
  - recommended-strict
rules:
  info-license: off # the project states none
  info-license-strict: off
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
  no-server-example.com: off # localhost is where the README starts the server
  operation-4xx-response: off # /health, for one, has no way to be asked wrongly
