version: "2"
linters:
  enable: [misspell, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [centre, centres, centred, colour, colours, coloured, labelled, modelled, cancelled, licence, licences]
formatters:
  enable: [gofmt]
