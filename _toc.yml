format: jb-book
root: book/index
parts:
  - caption: I. The minimum-error rule
    chapters:
      - file: book/01-minimum-error
      - file: book/02-normal-distribution
      - file: book/03-worked-example
  - caption: II. Normal classes
    chapters:
      - file: book/04-normal-discriminant
      - file: book/05-case-1
      - file: book/06-case-2
      - file: book/07-case-3
  - caption: III. Errors, costs and small samples
    chapters:
      - file: book/08-error-rate
      - file: book/09-costs
      - file: book/10-estimated-parameters
  - caption: IV. In the lab
    chapters:
      - file: book/11-your-own-data
      - file: book/recipes
      - file: book/command-line
      - file: book/downloads
  - caption: Reference
    chapters:
      - file: book/summary
      - file: book/pitfalls
      - file: book/notation
      - file: book/teaching
      - file: book/data
      - file: book/references
      - file: book/api
      - file: book/speed
      - file: book/verification
