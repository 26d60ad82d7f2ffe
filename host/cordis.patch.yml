- insert:
    - id: margin
      name: dsh-margin
