packages:
  - packages/*
  - bench
  - examples
  - scripts
  - simulation
  - test
