colors:
  teal: {rgb: [0.0, 0.5, 0.5], like: [cyan, green]}
  red: {synonyms: [cherry]}

things:
  hopper:
    synonyms: [chute]
    movable: false
    stackable: false
    holds: true
    size: [0.2, 0.2, 0.1]

figures:
  zigzag:
    pictures: ["##./.##"]
