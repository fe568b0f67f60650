module stairstep

go 1.26.0
